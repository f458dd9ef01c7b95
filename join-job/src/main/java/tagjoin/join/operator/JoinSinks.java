package tagjoin.join.operator;

import java.io.IOException;
import tagjoin.data.row.ResultWriter;
import tagjoin.data.row.Row;
import tagjoin.spec.Side;

/** Where one task of a join puts its rows. */
public interface JoinSinks {
  /** Returns the writer of the result, which is the same one for the whole task. */
  ResultWriter result();

  /**
   * Returns the current left row with the columns that only pass through, which the join's own rows
   * may lack. It is valid until the next call.
   */
  default Row whole(Row left) {
    return left;
  }

  /** Takes every unmatched row, whether or not the result keeps it. */
  void setAside(Side side, Row row) throws IOException;

  /** Takes each {@link StoredPair} that {@code compare} finds not to be the same. */
  void setAsidePair(Row pair) throws IOException;
}
