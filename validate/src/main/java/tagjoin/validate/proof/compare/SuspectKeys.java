package tagjoin.validate.proof.compare;

import java.io.IOException;
import java.util.List;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.plan.JoinStep;
import tagjoin.plan.result.StoredPair;
import tagjoin.runtime.task.Task;
import tagjoin.spec.Side;
import tagjoin.validate.diagnose.LooseHash;
import tagjoin.validate.proof.ValidationInput;

/**
 * The keys of the rows that the join set aside, alone or in a pair, and their near misses. It is a
 * bit set over {@link LooseHash}, so it has a few false positives, the same on both sides.
 */
public final class SuspectKeys {
  /** That is some twenty bits for a usual row. */
  private static final int STORED_BYTES_PER_BIT = 4;

  private final LooseHash loose;
  private final long[] bits;

  public SuspectKeys(JoinStep step, List<ValidationInput> setAside, Task task) throws IOException {
    this.loose = new LooseHash(step.left().key());
    long bytes = setAside.stream().mapToLong(ValidationInput::bytes).sum();
    this.bits = new long[Math.toIntExact(1 + bytes / STORED_BYTES_PER_BIT / Long.SIZE)];
    Row left = new Row();
    for (ValidationInput file : setAside) {
      KeyReader keys = step.input(file.side()).keyReader();
      task.readBlocks(
          file.rows(),
          Block.rowsTo(
              row -> {
                boolean pair = file.kind() == ValidationInput.Kind.PAIRS;
                if (keys.read(pair ? StoredPair.row(row, Side.LEFT, left) : row)
                    == KeyReader.Status.PRESENT) {
                  long hash = loose.of(keys.key());
                  bits[ByteHash.bucket(hash, bits.length)] |= 1L << hash;
                }
              }));
    }
  }

  boolean includes(Row key) {
    long hash = loose.of(key);
    return (bits[ByteHash.bucket(hash, bits.length)] & 1L << hash) != 0;
  }
}
