package tagjoin.data.row;

import java.io.IOException;

/**
 * A writer that also takes a row in two parts, so that a join need not copy its left and right rows
 * together first.
 */
public interface ResultWriter extends RowWriter {
  /** Writes the two parts as one row, which has the origin of {@code first}. */
  void accept(Row first, Row second) throws IOException;
}
