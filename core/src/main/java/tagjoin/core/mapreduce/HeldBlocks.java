package tagjoin.core.mapreduce;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.mapred.IFile;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Swar;

/**
 * What one map task sends to buckets, kept in memory for reducers in the same process. The blocks
 * stay where they were put, and only an index of them is sorted.
 */
final class HeldBlocks {
  // An entry of the index is a slot, a tag and a position in the arena, from the high bits down.
  private static final int TAG_SHIFT = Integer.SIZE;
  private static final int SLOT_SHIFT = TAG_SHIFT + Byte.SIZE;
  private static final int MOST_SLOTS = 1 << (Long.SIZE - 1 - SLOT_SHIFT);

  private static final int RUN_BYTES = 32 << 10;

  private final ByteBuffer arena;
  private final LongStream.Builder added = LongStream.builder();
  private long[] index = new long[0];

  HeldBlocks(int capacity) {
    this.arena = ByteBuffer.allocate(capacity);
  }

  /**
   * False if there is no room, if the block is a long one, or if the group is a key and no bucket.
   */
  boolean add(TaggedKey key, Bytes block) {
    if (!key.isBucket()
        || key.slot() >= MOST_SLOTS
        || block.length() > Math.min(RUN_BYTES, arena.remaining() - Integer.BYTES)) {
      return false;
    }
    added.add((long) key.slot() << SLOT_SHIFT | (long) key.tag() << TAG_SHIFT | arena.position());
    arena.putInt(block.length()).put(block.array(), 0, block.length());
    return true;
  }

  /** Call it after the last block. */
  void sort() {
    index = added.build().sorted().toArray();
  }

  /**
   * One reducer's blocks, as if they came from a file of Hadoop's. Those of one bucket and tag are
   * put end to end, which spares most of its cost for each record.
   */
  IFile.Reader<TaggedKey, Bytes> readerFor(int reducer, int reducers) throws IOException {
    long[] own =
        Arrays.stream(index)
            .filter(entry -> (entry >>> SLOT_SHIFT) % reducers == reducer)
            .toArray();
    return new IFile.Reader<>(null, null, own.length, null, null) {
      private final DataOutputBuffer written = new DataOutputBuffer();
      private final TaggedKey key = new TaggedKey();
      private final Bytes run = new Bytes();
      private int next;

      @Override
      public boolean nextRawKey(DataInputBuffer into) throws IOException {
        if (next == own.length) {
          return false;
        }
        key.set((int) (own[next] >>> SLOT_SHIFT), (int) (own[next] >>> TAG_SHIFT) & 0xFF)
            .write(written.reset());
        into.reset(written.getData(), written.getLength());
        return true;
      }

      @Override
      public void nextRawValue(DataInputBuffer into) {
        long group = own[next] >>> TAG_SHIFT;
        run.clear();
        run.addInt(0);
        do {
          int at = (int) own[next++];
          run.add(arena.array(), at + Integer.BYTES, at + Integer.BYTES + arena.getInt(at));
        } while (next < own.length && own[next] >>> TAG_SHIFT == group && run.length() < RUN_BYTES);
        Swar.putInt(run.array(), 0, Integer.reverseBytes(run.length() - Integer.BYTES));
        into.reset(run.array(), run.length());
      }

      @Override
      public long getLength() {
        return own.length;
      }

      @Override
      public long getPosition() {
        return next;
      }

      @Override
      public void close() {}
    };
  }
}
