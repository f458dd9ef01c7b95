package tagjoin.validate.proof.replay;

import java.util.function.UnaryOperator;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.key.KeyBatches;
import tagjoin.data.key.KeyReader;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.plan.JoinStep;
import tagjoin.spec.Side;

/**
 * The hash table in which a {@link Replay} looks up keys. Each key has a linked list of its right
 * rows' projections. Once it is loaded, the tasks of a local job share it, read-only.
 */
public final class ReplayLookupTable {
  static final int NONE = 0;

  /**
   * A key's one number packs its index (high half) and the position of its newest row (low half).
   */
  private static final int NUMBER = 0;

  /** Each row's header has the position of the key's previous row, and its own length. */
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  /** What a row with a key of its own takes here beyond its stored size, with a word to spare. */
  private static final int ENTRY_BYTES = 2 * Long.BYTES + Block.SAVED_BY_PACKING;

  private final KeyTable keys = new KeyTable(1);

  public ReplayLookupTable(long rows, long bytes) {
    keys.expect(Math.toIntExact(rows), Math.toIntExact(bytes + rows * ENTRY_BYTES));
  }

  public static long bytesFor(long rows, long bytes) {
    return bytes + rows * (ENTRY_BYTES + KeyTable.OVERHEAD_BYTES);
  }

  /** Returns a sink that loads the right rows of {@code step}. */
  public BlockSink loader(JoinStep step) {
    UnaryOperator<Row> projection = step.projection(Side.RIGHT);
    return KeyBatches.hashing(
        step.right().keyReader(),
        keys,
        (row, status, key, hash) -> {
          if (status == KeyReader.Status.PRESENT) {
            add(keys.add(key, hash), projection.apply(row));
          }
        });
  }

  private void add(int entry, Row projection) {
    long index = first(entry) == NONE ? keys.size() - 1 : indexOf(entry);
    Bytes arena = keys.arena();
    arena.addInt(first(entry));
    arena.addInt(projection.length());
    keys.set(entry, NUMBER, index << Integer.SIZE | arena.length());
    projection.copyTo(arena);
  }

  KeyTable keys() {
    return keys;
  }

  /** Returns the key's number, counted in the order in which keys were added. */
  int indexOf(int entry) {
    return (int) (keys.get(entry, NUMBER) >>> Integer.SIZE);
  }

  /** Returns the position of a key's newest row. Go on with {@link #next} up to {@link #NONE}. */
  int first(int entry) {
    return (int) keys.get(entry, NUMBER);
  }

  int next(int position) {
    return Swar.intAt(keys.arena().array(), position - HEADER_BYTES);
  }

  Row projection(int position, Row view) {
    byte[] arena = keys.arena().array();
    return view.view(arena, position, position + Swar.intAt(arena, position - Integer.BYTES), 0);
  }
}
