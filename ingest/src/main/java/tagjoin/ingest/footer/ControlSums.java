package tagjoin.ingest.footer;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.text.Numbers;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.NameIndex;
import tagjoin.spec.Footer;

/** Adds up, exactly, the columns whose sums a table's footer has. */
public final class ControlSums {
  /** No sum of money is longer, and BigDecimal is slow on long numbers. */
  private static final int LONGEST_NUMBER = 200;

  private final List<String> names;
  private final List<ColumnType> types;
  private final Projection summed;
  private final FooterFindings findings;

  public ControlSums(@Nullable Footer footer, List<Column> columns, FooterFindings findings) {
    this.names = footer == null ? List.of() : footer.summed();
    int[] positions = names.stream().mapToInt(name -> positionOf(name, columns)).toArray();
    this.types = Arrays.stream(positions).mapToObj(i -> columns.get(i).type()).toList();
    this.summed = new Projection(positions, columns.size());
    this.findings = findings;
  }

  static int positionOf(String name, List<Column> columns) {
    return new NameIndex(Column.names(columns)).find(name).get(0);
  }

  /**
   * A number in the notation of a column of this type, or null. Without a type it is the plain one.
   */
  public static @Nullable BigDecimal number(ColumnType type, String written) {
    String plain =
        written.length() > LONGEST_NUMBER
            ? null
            : (type.isNumber() ? type : ColumnType.of(ColumnType.Kind.DECIMAL)).plain(written);
    String canonical = plain == null ? null : Numbers.canonical(plain);
    return canonical == null || canonical.contains("e") ? null : new BigDecimal(canonical);
  }

  public void add(Row row) {
    if (!names.isEmpty()) {
      addValues(summed.of(row).values(), row.origin());
    }
  }

  private void addValues(List<String> values, long origin) {
    for (int i = 0; i < names.size(); i++) {
      BigDecimal value =
          values.get(i).isBlank() ? BigDecimal.ZERO : number(types.get(i), values.get(i));
      if (value == null) {
        findings.addUnreadable(names.get(i), origin);
      } else {
        findings.addTo(names.get(i), value);
      }
    }
  }

  public void addUnreadable(long origin) {
    names.forEach(name -> findings.addUnreadable(name, origin));
  }
}
