package tagjoin.ingest.read;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tagjoin.core.key.Texts;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Row;

/**
 * Knows the rows that are no data by how they start: the header again, or one that {@code
 * skip_rows} lists.
 */
final class RowStart {
  private static final byte MARK = (byte) 0xEF;
  private static final int LOWER_CASE = 0x20;

  private final List<String> header;
  private final byte[] headerStart;
  private final Set<String> skipRows;

  RowStart(List<String> header, List<String> skipRows) {
    this.header = header.stream().map(Texts::caseless).toList();
    this.headerStart =
        header.isEmpty()
            ? new byte[0]
            : Arrays.copyOf(bytesOf(header), Math.min(bytesOf(header).length, Long.BYTES));
    this.skipRows = skipRows.stream().map(Texts::tidy).collect(Collectors.toSet());
  }

  private static byte[] bytesOf(List<String> cells) {
    Bytes fields = new Bytes();
    cells.forEach(cell -> Fields.add(fields, cell.isEmpty() ? null : cell));
    return Arrays.copyOf(fields.array(), fields.length());
  }

  /** The first value that is not empty, without its padding. */
  static String firstValue(Row row) {
    for (int at = row.start(); at < row.end(); ) {
      int end = Fields.endOf(row.bytes(), at);
      String value = Texts.tidy(Objects.requireNonNullElse(Fields.value(row.bytes(), at, end), ""));
      if (!value.isEmpty()) {
        return value;
      }
      at = end + 1;
    }
    return "";
  }

  boolean isSkipped(Row row) {
    return !skipRows.isEmpty() && skipRows.contains(firstValue(row));
  }

  /** Files glued together repeat their header, in any case, and perhaps after a byte order mark. */
  boolean isHeader(Row row) {
    return !header.isEmpty()
        && (row.bytes()[row.start()] == MARK || startsLikeHeader(row))
        && equalsHeader(row.values());
  }

  private boolean startsLikeHeader(Row row) {
    for (int i = 0; i < headerStart.length; i++) {
      if ((row.bytes()[row.start() + i] | LOWER_CASE) != (headerStart[i] | LOWER_CASE)) {
        return false;
      }
    }
    return true;
  }

  private boolean equalsHeader(List<String> cells) {
    // After a mark, the first field's quotes were read as text.
    cells.set(0, cells.get(0).replaceFirst("^\uFEFF\"?(.*?)\"?$", "$1"));
    return cells.size() >= header.size()
        && IntStream.range(0, header.size())
            .allMatch(i -> Texts.caseless(cells.get(i)).equals(header.get(i)));
  }
}
