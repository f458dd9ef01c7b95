package tagjoin.ingest.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.text.Texts;

/** Recognises a copy of the header among the rows. */
final class RepeatedHeader {
  private static final byte MARK = (byte) 0xEF;
  private static final int LOWER_CASE = 0x20;

  private final List<String> header;
  private final int headerBytes;
  private final long headerSum;

  RepeatedHeader(List<String> header) {
    Row bytes = Row.of(header.stream().filter(cell -> !cell.isEmpty()).toList());
    this.header = comparable(header);
    this.headerBytes = String.join("", header).getBytes(UTF_8).length;
    this.headerSum = sumOf(bytes);
  }

  /**
   * Files glued together repeat their header, in any case and order, and perhaps after a byte order
   * mark.
   */
  boolean matches(Row row, int width) {
    boolean suspect =
        row.bytes()[row.start()] == MARK
            || (row.length() - width == headerBytes && sumOf(row) == headerSum);
    if (!suspect || header.isEmpty()) {
      return false;
    }
    List<String> cells = row.values();
    // After a mark, the first field's quotes were read as text.
    cells.set(0, cells.get(0).replaceFirst("^\uFEFF\"?(.*?)\"?$", "$1"));
    return comparable(cells).equals(header);
  }

  /** One word in another case is more likely a value than a header. */
  private static List<String> comparable(List<String> cells) {
    List<String> filled = cells.stream().filter(cell -> !cell.isBlank()).toList();
    return filled.size() == 1 ? filled : filled.stream().map(Texts::caseless).sorted().toList();
  }

  /** A cheap checksum that ignores the order of the values and the case of ASCII letters. */
  private static long sumOf(Row row) {
    long sum = 0;
    for (int at = row.start(); at < row.end(); at++) {
      sum += row.bytes()[at] == Fields.END ? 0 : row.bytes()[at] | LOWER_CASE;
    }
    return sum;
  }
}
