package tagjoin.ingest.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import tagjoin.formats.csv.Dialect;
import tagjoin.ingest.text.Text;
import tagjoin.spec.CsvSettings;

/**
 * Presents a sheet as CSV text, so that the CSV code finds its header and checks its footer. Line
 * breaks in values are escaped, which makes each row's line its number in the sheet.
 */
record SheetText(Workbook book, String part, Grid grid, UsedCells used, CsvSettings settings)
    implements Text {
  static final Dialect DIALECT = new Dialect(",", false, "", CsvSettings.MYSQL_ESCAPE);

  @Override
  public InputStream open(long offset) throws IOException {
    InputStream lines = new Lines();
    IOUtils.skipFully(lines, offset);
    return lines;
  }

  private final class Lines extends InputStream {
    private final SheetReader rows = new SheetReader(book, part, false);
    private final CellText cells = new CellText(book);
    private final int skipped = Objects.requireNonNullElse(settings.skipLines(), 0);
    private InputStream line = InputStream.nullInputStream();
    private int lastRow;

    Lines() throws IOException {}

    @Override
    public int read(byte[] into, int start, int length) throws IOException {
      while (line.available() == 0) {
        SheetRow row = rows.next();
        if (row == null) {
          return -1;
        }
        // A title that is skipped need not be readable: it may be a formula with no result.
        if (row.number() > skipped) {
          line = new ByteArrayInputStream(textOf(grid.completed(row)).getBytes(UTF_8));
        }
      }
      return line.read(into, start, length);
    }

    private String textOf(SheetRow row) {
      int blank = row.number() - lastRow - 1;
      lastRow = row.number();
      StringBuilder text = new StringBuilder("\n".repeat(blank));
      int start = grid.startOf(row);
      int column = start;
      for (Cell cell : row.cells()) {
        // Many cells can share one long string. The line will be refused, so the rest is not
        // needed.
        if (text.length() - blank > settings.maxRecordBytes()) {
          break;
        }
        for (; column < cell.column(); column++) {
          text.append(',');
        }
        escape(cells.of(cell, lastRow, used.notationAt(lastRow, column)), text);
      }
      for (; column < start + grid.width() - 1; column++) {
        text.append(',');
      }
      return text.append('\n').toString();
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public void close() throws IOException {
      rows.close();
    }
  }

  private static void escape(String value, StringBuilder text) {
    text.append(
        value.replace("\\", "\\\\").replace(",", "\\,").replace("\n", "\\n").replace("\r", "\\r"));
  }
}
