package tagjoin.ingest.footer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.NumberParser;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.NameIndex;
import tagjoin.data.value.BinaryCell;

/** Adds up, exactly, the columns whose sums a table's footer or control file has. */
public final class ControlSums {
  /** No sum of money is longer, and BigDecimal is slow on long numbers. */
  private static final int LONGEST_NUMBER = 200;

  private final List<String> names;
  private final List<NumberParser> parsers;
  private final Decimal parsed = new Decimal();
  private final Projection summed;
  private final FooterFindings findings;

  /** {@code storesNumbers} says whether the file has its doubles as such, and so rounded. */
  public ControlSums(
      List<String> names, List<Column> columns, boolean storesNumbers, FooterFindings findings) {
    this.names = names;
    int[] positions = names.stream().mapToInt(name -> positionOf(name, columns)).toArray();
    this.parsers = Arrays.stream(positions).mapToObj(i -> parserOf(columns.get(i).type())).toList();
    this.summed = new Projection(positions, columns.size());
    this.findings = findings;
    if (Arrays.stream(positions)
        .anyMatch(i -> columns.get(i).type().isFloatingPoint() && storesNumbers)) {
      findings.hasRoundedNumbers();
    }
  }

  static int positionOf(String name, List<Column> columns) {
    return new NameIndex(Column.names(columns)).find(name).get(0);
  }

  /**
   * A number in the notation of a column of this type, or null. Without a type it is the plain one.
   */
  public static @Nullable BigDecimal number(ColumnType type, String written) {
    byte[] bytes = written.getBytes(UTF_8);
    return number(parserOf(type), bytes, 0, bytes.length, new Decimal());
  }

  private static NumberParser parserOf(ColumnType type) {
    return NumberParser.forType(type.isNumber() ? type.notation() : null);
  }

  private static @Nullable BigDecimal number(
      NumberParser parser, byte[] bytes, int start, int end, Decimal into) {
    if (end - start > LONGEST_NUMBER
        || !parser.parse(bytes, start, end, into)
        || into.needsAnExponent()) {
      return null;
    }
    BigDecimal number = into.toBigDecimal();
    return number.scale() < 0 ? number.setScale(0) : number;
  }

  public void add(Row row) {
    if (!names.isEmpty()) {
      addValues(summed.of(row));
    }
  }

  private void addValues(Row values) {
    byte[] bytes = values.bytes();
    for (int i = 0, start = values.start(); i < names.size(); i++) {
      int end = Fields.endOf(bytes, start);
      BigDecimal value =
          BinaryCell.isAt(bytes, start)
              ? number(ColumnType.STRING, requireNonNull(Fields.value(bytes, start, end)))
              : number(parsers.get(i), bytes, start, end, parsed);
      if (value != null) {
        findings.addTo(names.get(i), value);
      } else if (!StringUtils.isBlank(Fields.value(bytes, start, end))) {
        findings.addUnreadable(names.get(i), values.origin());
      }
      start = end + 1;
    }
  }

  public void addUnreadable(long origin) {
    names.forEach(name -> findings.addUnreadable(name, origin));
  }
}
