package tagjoin.spec;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.NameIndex;

/**
 * What a table declares about how its files become rows. A setting that is added here reaches the
 * tasks and the fingerprints by itself. Make it null by default, so that old outputs stay up to
 * date, and name it in {@link JobFingerprints}.
 *
 * @param format null if it is inferred from each file's name or first bytes
 * @param columns the names for files without a header; empty if they have one
 * @param nulls values that are null besides the empty field and {@code \N}
 * @param types those of the files' own columns
 * @param amounts null if no entry of {@code types} has {@code plus} or {@code minus}
 * @param footer null if the table does not say
 * @param mergedCells null if the table does not say, and then a merged cell among its rows blocks
 *     the run
 * @param apostrophes null if the table does not say, and then it must be inferred from each file
 * @param widths null unless the format is fixed width
 * @param impliedDecimals by column; null if no entry of {@code types} has them
 */
public record TableSettings(
    @Nullable FileFormat format,
    List<String> columns,
    List<String> nulls,
    Map<String, ColumnType> types,
    @Nullable List<Amount> amounts,
    CsvSettings csv,
    @Nullable String sheet,
    @Nullable Footer footer,
    @Nullable MergedCells mergedCells,
    @Nullable Apostrophes apostrophes,
    @Nullable List<Width> widths,
    @Nullable Map<String, Integer> impliedDecimals,
    @Nullable Control control) {
  public TableSettings {
    columns = List.copyOf(columns);
    nulls = List.copyOf(nulls);
    types = Collections.unmodifiableMap(new TreeMap<>(types));
  }

  /** The lines that must end each file; none unless {@code footer} lists some. */
  public List<String> footerLines() {
    return footer == null ? List.of() : footer.lines();
  }

  /** The lines that its control file must have; none if it has no {@code control}. */
  public List<String> controlLines() {
    return control == null ? List.of() : control.lines();
  }

  /** The columns whose sums the footer or the control file has. */
  public List<String> summed() {
    return Figure.summedIn(Stream.concat(footerLines().stream(), controlLines().stream()).toList());
  }

  /** {@link #impliedDecimals} by each column's position among {@code columns}. */
  public Map<Integer, Integer> impliedDecimalsIn(List<Column> columns) {
    Map<Integer, Integer> byPosition = new TreeMap<>();
    if (impliedDecimals != null) {
      NameIndex names = new NameIndex(Column.names(columns));
      impliedDecimals.forEach((name, digits) -> byPosition.put(names.find(name).get(0), digits));
    }
    return byPosition;
  }

  public List<Amount> allAmounts() {
    return amounts == null ? List.of() : amounts;
  }
}
