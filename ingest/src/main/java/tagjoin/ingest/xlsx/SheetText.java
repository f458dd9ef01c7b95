package tagjoin.ingest.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import tagjoin.core.csv.Dialect;
import tagjoin.core.csv.Escape;

/**
 * A sheet as CSV, so that it has its header found and its footer checked as CSV does. Line breaks
 * in values are escaped, which makes each row's line its number in the sheet.
 */
final class SheetText extends InputStream {
  static final Dialect DIALECT = new Dialect(",", false, "", Escape.MYSQL);

  private static final int MOST_ROWS = 1 << 20;

  private final IOSupplier<Optional<Workbook.SheetRow>> rows;
  private final int width;
  private final int maxRecordBytes;
  private InputStream line = InputStream.nullInputStream();
  private long lines;

  /** A sheet leaves out empty cells, so each line is filled up to {@code width}. */
  SheetText(IOSupplier<Optional<Workbook.SheetRow>> rows, int width, int maxRecordBytes) {
    this.rows = rows;
    this.width = width;
    this.maxRecordBytes = maxRecordBytes;
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    if (line.available() == 0) {
      Optional<Workbook.SheetRow> row = rows.get();
      if (row.isEmpty()) {
        return -1;
      }
      line = new ByteArrayInputStream(textOf(row.get()).getBytes(UTF_8));
    }
    return line.read(into, start, length);
  }

  private String textOf(Workbook.SheetRow row) {
    int blank = (int) Math.max(0, Math.min(row.number() - lines - 1, MOST_ROWS));
    lines += blank + 1;
    StringBuilder text = new StringBuilder("\n".repeat(blank));
    // Many cells can share one long string. The reader refuses the line, so the rest is not needed.
    for (int column = 0;
        column < Math.max(width, row.values().size()) && text.length() - blank <= maxRecordBytes;
        column++) {
      String value = column < row.values().size() ? row.values().get(column) : "";
      text.append(column == 0 ? "" : ",")
          .append(
              value
                  .replace("\\", "\\\\")
                  .replace(",", "\\,")
                  .replace("\n", "\\n")
                  .replace("\r", "\\r"));
    }
    return text.append('\n').toString();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }
}
