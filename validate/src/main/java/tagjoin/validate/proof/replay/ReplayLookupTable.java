package tagjoin.validate.proof.replay;

import java.util.function.UnaryOperator;
import tagjoin.data.key.KeyBatches;
import tagjoin.data.key.KeyReader;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Bytes;
import tagjoin.data.row.Row;
import tagjoin.data.row.Swar;
import tagjoin.plan.JoinStep;
import tagjoin.spec.Side;

/**
 * What each row of a right table gives to a result, by key. The tasks of a local job share it, and
 * do not change it.
 */
public final class ReplayLookupTable {
  static final int NONE = 0;

  /** A key's one number is its index, and then the position of its newest share. */
  private static final int NUMBER = 0;

  /** Before a share come the position of the key's previous one and its own length. */
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  /** Beside its block, if a row has a key of its own, with a word to spare. */
  private static final int ENTRY_BYTES = 2 * Long.BYTES + Block.SAVED_BY_PACKING;

  private final KeyTable keys = new KeyTable(1);

  public ReplayLookupTable(long rows, long bytes) {
    keys.expect(Math.toIntExact(rows), Math.toIntExact(bytes + rows * ENTRY_BYTES));
  }

  public static long bytesFor(long rows, long bytes) {
    return bytes + rows * (ENTRY_BYTES + KeyTable.OVERHEAD_BYTES);
  }

  /** Takes the right rows of {@code step}. */
  public BlockSink loader(JoinStep step) {
    UnaryOperator<Row> share = step.projection(Side.RIGHT);
    return KeyBatches.hashing(
        step.right().keyReader(),
        keys,
        (row, status, key, hash) -> {
          if (status == KeyReader.Status.PRESENT) {
            add(keys.add(key, hash), share.apply(row));
          }
        });
  }

  private void add(int entry, Row share) {
    long index = first(entry) == NONE ? keys.size() - 1 : indexOf(entry);
    Bytes arena = keys.arena();
    arena.addInt(first(entry));
    arena.addInt(share.length());
    keys.set(entry, NUMBER, index << Integer.SIZE | arena.length());
    share.copyTo(arena);
  }

  KeyTable keys() {
    return keys;
  }

  /** Which key it is, in the order in which they were added. */
  int indexOf(int entry) {
    return (int) (keys.get(entry, NUMBER) >>> Integer.SIZE);
  }

  /** The position of one of a key's shares. Go on with {@link #next} up to {@link #NONE}. */
  int first(int entry) {
    return (int) keys.get(entry, NUMBER);
  }

  int next(int position) {
    return Swar.intAt(keys.arena().array(), position - HEADER_BYTES);
  }

  Row share(int position, Row view) {
    byte[] arena = keys.arena().array();
    return view.view(arena, position, position + Swar.intAt(arena, position - Integer.BYTES), 0);
  }
}
