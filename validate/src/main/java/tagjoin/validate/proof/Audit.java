package tagjoin.validate.proof;

import java.io.IOException;
import tagjoin.data.bytes.Bytes;

/** Checks one join in a reducer, one bucket at a time. */
public interface Audit {
  /**
   * Takes a block of the current bucket. Aggregates come before set-aside rows; see {@link
   * ValidationInput#tag}.
   */
  void accept(int tag, Bytes block) throws IOException;

  void endBucket() throws IOException;
}
