package tagjoin.ingest.text;

import java.util.List;
import tagjoin.data.row.Row;
import tagjoin.data.text.Texts;
import tagjoin.formats.csv.CsvReader;

/**
 * A record that is not blank, kept for a close look at the start or the end of a text.
 *
 * @param cells none if the record is malformed or has more than the limit
 * @param text empty if the record is very long
 * @param nextOffset where in the text the next record starts
 */
public record TextRecord(
    long line, int width, List<String> cells, String text, long nextOffset, long nextLine) {
  public static final int LONG_RECORD = 1 << 20;
  private static final int LONG_CELL = 1 << 16;

  /** The reader's record. It began to read at {@code offset} and {@code line}. */
  public static TextRecord of(CsvReader reader, long offset, long line, int maxColumns) {
    boolean usable = reader.width() != CsvReader.MALFORMED && reader.width() <= maxColumns + 1;
    return new TextRecord(
        line + reader.line(),
        reader.width(),
        usable ? new Row().view(reader.fields(), 0).values(LONG_CELL) : List.of(),
        reader.fields().length() > LONG_RECORD ? "" : reader.text(),
        offset + reader.nextOffset(),
        line + reader.nextLine());
  }

  /** The width without the empty cells at the end. */
  public int filledWidth() {
    int filled = cells.size();
    while (filled > 0 && cells.get(filled - 1).isBlank()) {
      filled--;
    }
    return filled;
  }

  public long filledCells() {
    int filled = 0;
    for (String cell : cells) {
      filled += cell.isBlank() ? 0 : 1;
    }
    return filled;
  }

  /**
   * Returns its cells. A record that was not split into cells gives its whole text as one value.
   */
  public List<String> values() {
    return cells.isEmpty() ? List.of(text) : cells;
  }

  /** The first value that is not empty, without its padding. */
  public String label() {
    for (String cell : values()) {
      String tidy = Texts.tidy(cell);
      if (!tidy.isEmpty()) {
        return tidy;
      }
    }
    return "";
  }

  /** Whether a blank line lies between the two. */
  public boolean isApartFrom(TextRecord above) {
    return above.nextLine < line;
  }
}
