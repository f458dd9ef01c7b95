package tagjoin.data.row;

import java.io.IOException;

/**
 * A writer that also takes a row in two parts, which spares a join the copy that would put them
 * together.
 */
public interface ResultWriter extends RowWriter {
  /** The row has the origin of {@code first}. */
  void accept(Row first, Row second) throws IOException;
}
