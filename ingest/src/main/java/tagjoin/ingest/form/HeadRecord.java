package tagjoin.ingest.form;

import java.util.List;

/**
 * A record of a {@link Head} that is not blank.
 *
 * @param cells none if the record is malformed or has more than the limit
 * @param text empty if the record is very long
 * @param nextOffset where in the text the next record starts
 */
record HeadRecord(
    long line, int width, List<String> cells, String text, long nextOffset, long nextLine) {
  /** The width without the empty cells at the end. */
  int filledWidth() {
    int filled = cells.size();
    while (filled > 0 && cells.get(filled - 1).isBlank()) {
      filled--;
    }
    return filled;
  }

  long filledCells() {
    return cells.stream().filter(cell -> !cell.isBlank()).count();
  }
}
