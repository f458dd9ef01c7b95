package tagjoin.validate.proof;

import java.io.IOException;
import tagjoin.data.row.Bytes;

/** The work of one reducer of validation, bucket by bucket. */
public interface Audit {
  /**
   * Takes a block of tallies or, after the last of those, one of rows; see {@link ValidationInput}.
   */
  void accept(int tag, Bytes block) throws IOException;

  void endBucket() throws IOException;
}
