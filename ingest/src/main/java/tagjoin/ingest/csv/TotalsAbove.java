package tagjoin.ingest.csv;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.data.text.Notation;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.formats.csv.CsvFault;
import tagjoin.formats.csv.CsvReader;
import tagjoin.ingest.footer.ControlSums;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.text.Text;
import tagjoin.ingest.text.TextRecord;
import tagjoin.spec.TableSettings;

/**
 * The count and the sums of all rows above a record that may be a footer. They cost an extra read
 * of the file, so they are computed only when such a record is found.
 */
final class TotalsAbove {
  /** One row is hardly ever as large as this many others together. */
  private static final int MANY = 20;

  private static final BigDecimal NEARLY = new BigDecimal("0.9");

  /** An untyped column may be in any of these. */
  private static final List<ColumnType> USUAL_NOTATIONS =
      Stream.of(Notation.PLAIN, Notation.ofNumbers('.', ','), Notation.ofNumbers(',', '.'))
          .map(ColumnType.of(ColumnType.Kind.DECIMAL)::in)
          .toList();

  private final CsvLayout layout;
  private final TableSettings table;
  private final Set<String> skipRows;
  private final List<Sum> sums = new ArrayList<>();
  private long rows;

  /** One field's values in one notation. */
  private static final class Sum {
    private final int field;
    private final ColumnType type;

    /** The column, if {@code {sum COLUMN}} would read it in this notation. */
    private final @Nullable String column;

    private @Nullable BigDecimal total = BigDecimal.ZERO;
    private long notZero;
    private boolean signed;
    private BigDecimal last = BigDecimal.ZERO;

    Sum(int field, ColumnType type, @Nullable String column) {
      this.field = field;
      this.type = type;
      this.column = column;
    }

    void add(String written) {
      BigDecimal value = total == null ? null : ControlSums.number(type, written);
      total = value == null || total == null ? null : total.add(value);
      last = value == null ? last : value;
      signed |= last.signum() < 0;
      notZero += value != null && value.signum() != 0 ? 1 : 0;
    }

    boolean is(String written, int ofAtLeast) {
      BigDecimal value = ControlSums.number(type, written);
      return total != null
          && value != null
          && notZero >= ofAtLeast
          && value.compareTo(total) == 0
          && !isThirdId(value);
    }

    /**
     * Whether the value is a 3 after a 2. In a column of ids, 3 is the sum of 1 and 2 by
     * coincidence.
     */
    private boolean isThirdId(BigDecimal value) {
      return value.compareTo(BigDecimal.valueOf(3)) == 0
          && last.compareTo(BigDecimal.valueOf(2)) == 0;
    }

    boolean isNearly(String written) {
      BigDecimal value = ControlSums.number(type, written);
      return total != null
          && value != null
          && notZero >= MANY
          && !signed
          && value.compareTo(total.multiply(NEARLY)) >= 0;
    }
  }

  TotalsAbove(Text text, CsvLayout layout, long start, TextRecord end, RecordRouter router)
      throws IOException {
    this.layout = layout;
    this.table = router.scan().settings();
    this.skipRows = Cells.skipRows(table);
    layout.profile().numberOrDateFields().forEach(field -> addSumsFor(field, router));

    try (InputStream in = text.open(start)) {
      CsvReader reader = new CsvReader(in, layout.dialect(), table.csv().maxRecordBytes());
      while (reader.next() && start + reader.nextOffset() < end.nextOffset()) {
        router.heartbeat();
        if (!reader.isBlank()) {
          TextRecord record = TextRecord.of(reader, 0, 0, table.csv().maxColumns());
          // A header record is not counted, since the user will be advised to skip it.
          if (reader.line() > 0
              || layout.allows(record.width())
              || !layout.profile().isOfAnotherType(record.label())) {
            add(record);
          }
        }
      }
    } catch (CsvFault metByItsOwnSplit) {
      sums.clear();
    }
  }

  private void addSumsFor(int field, RecordRouter router) {
    String name =
        field >= layout.firstField() && field < layout.header().size()
            ? layout.header().get(field).strip()
            : "";
    List<ColumnType> types = USUAL_NOTATIONS;
    Column column = router.columnsByPosition().get(field - layout.firstField());
    if (column != null) {
      name = column.name();
      types = column.type().isNumber() ? List.of(column.type()) : types;
    }
    for (ColumnType type : types) {
      boolean canBeNamed = type.equals(types.get(0)) && name.matches("[^{}\"]+");
      sums.add(new Sum(field, type, canBeNamed ? name : null));
    }
  }

  void add(TextRecord row) {
    if (skipRows.contains(row.label())) {
      return;
    }
    rows++;
    for (Sum sum : sums) {
      if (row.cells().size() == layout.recordWidth()
          && Cells.isValue(row.cells().get(sum.field), table)) {
        sum.add(row.cells().get(sum.field));
      }
    }
  }

  long rows() {
    return rows;
  }

  /** Whether the record has the sum of at least so many of a column's values that are not zero. */
  boolean areIn(TextRecord record, int ofAtLeast) {
    return record.cells().stream()
        .anyMatch(cell -> sums.stream().anyMatch(sum -> sum.is(cell, ofAtLeast)));
  }

  boolean areNearlyIn(TextRecord record) {
    return sums.stream()
        .anyMatch(
            sum ->
                sum.field < record.cells().size() && sum.isNearly(record.cells().get(sum.field)));
  }

  /**
   * The column that a value is the sum of, as {@code {sum COLUMN}} would find. Its own comes first.
   */
  Optional<String> columnSummedIn(TextRecord record, int field) {
    return sums.stream()
        .filter(sum -> sum.is(record.cells().get(field), 1))
        .sorted(Comparator.comparing(sum -> sum.field != field))
        .map(sum -> sum.column)
        .filter(Objects::nonNull)
        .findFirst();
  }

  /** The column of numbers that a field lies under. */
  Optional<String> columnOfNumbersAt(int field) {
    return sums.stream()
        .filter(sum -> sum.field == field && sum.total != null)
        .map(sum -> sum.column)
        .filter(Objects::nonNull)
        .findFirst();
  }
}
