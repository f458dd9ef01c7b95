package tagjoin.plan.carry;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import tagjoin.common.json.StoredNames;
import tagjoin.data.text.Notation;
import tagjoin.data.text.TimeZones;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.formats.receipt.Receipts;
import tagjoin.spec.Side;

/**
 * The stored description of a night's open rows, which lies beside them. The next night needs it to
 * read them. Its components' names, and those of {@link ColumnType}, are a stored format.
 *
 * @param checksum the sum of the rows' {@link OpenRowHasher} hashes
 * @param sources each pair of {@code _file} and {@code _since} that a row has, the oldest first
 */
public record OpenIndex(
    int format, long rows, long checksum, List<OpenColumn> columns, List<Source> sources) {

  private static final StoredNames NAMES =
      StoredNames.NONE
          .with(Column.class, "name type")
          .with(ColumnType.class, "kind precision scale notation")
          .with(
              Notation.class,
              "pattern first_year decimal thousands zones truncates_fraction currency")
          .with(TimeZones.class, "zone abbreviations");

  /**
   * A column of the open rows.
   *
   * @param type the one under which their values are written
   * @param lastNight the last night whose files had the column
   */
  public record OpenColumn(String name, ColumnType type, String lastNight) {
    public Column column() {
      return new Column(name, type);
    }
  }

  /** The input file of some open rows, and their first night. */
  public record Source(String file, String since) {}

  public static String fileOf(Side side) {
    return Receipts.open(side) + "/_index.json";
  }

  /** The digest of a night: that of its left rows, and after a "+" that of any right rows. */
  public static String digestOfBoth(String left, String right) {
    return right.isEmpty() ? left : left + "+" + right;
  }

  /** One side's share of {@link #digestOfBoth}. */
  public static String digestOf(Side side, String both) {
    return side.pick(StringUtils.substringBefore(both, "+"), StringUtils.substringAfter(both, "+"));
  }

  public OpenIndex {
    columns = List.copyOf(columns);
    sources = List.copyOf(sources);
  }

  /**
   * A digest of the rows and of their meaning, for the reports. Two nights with the same one hand
   * on the same rows. It is empty if there are none.
   */
  public String digest() {
    return rows == 0
        ? ""
        : NAMES.fingerprint(rows, checksum, columns.stream().map(OpenColumn::column).toList());
  }
}
