package tagjoin.runtime.local;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.mapred.IFile;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.runtime.shuffle.TaggedKey;

/**
 * What one map task sends to buckets, kept in memory for reducers in the same process. The blocks
 * stay where they were put, and only an index of them is sorted.
 */
public final class InMemoryMapOutput {
  // An entry of the index is a partition, a tag and a position in the pages, from the high bits
  // down.
  private static final int TAG_SHIFT = Integer.SIZE;
  private static final int PARTITION_SHIFT = TAG_SHIFT + Byte.SIZE;
  private static final int MOST_PARTITIONS = 1 << (Long.SIZE - 1 - PARTITION_SHIFT);

  private static final int RUN_BYTES = 32 << 10;

  /** Memory is taken a page at a time, since a task may send far less than it has room for. */
  private static final int PAGE_BYTES = 1 << 20;

  private final int capacity;
  private final List<Bytes> pages = new ArrayList<>();
  private Bytes page = new Bytes(0);
  private int room;
  private final LongStream.Builder added = LongStream.builder();
  private long[] index = new long[0];

  public InMemoryMapOutput(int capacity) {
    this.capacity = capacity;
  }

  /**
   * Keeps a block. Returns false if there is no room, if the block is too long, or if its group is
   * a key and not a bucket.
   */
  public boolean add(TaggedKey key, Bytes block) {
    if (!key.isBucket()
        || key.partition() >= MOST_PARTITIONS
        || block.length() > RUN_BYTES
        || !makeRoom(Integer.BYTES + block.length())) {
      return false;
    }
    added.add(
        (long) key.partition() << PARTITION_SHIFT
            | (long) key.tag() << TAG_SHIFT
            | ((pages.size() - 1L) * PAGE_BYTES + page.length()));
    page.addInt(block.length());
    page.add(block.array(), 0, block.length());
    return true;
  }

  private boolean makeRoom(int bytes) {
    int next = Math.min(PAGE_BYTES, capacity - pages.size() * PAGE_BYTES);
    if (room - page.length() < bytes && next >= bytes) {
      page = new Bytes(next);
      pages.add(page);
      room = next;
    }
    return room - page.length() >= bytes;
  }

  /**
   * Lets go of the pages. If this object has reached the old generation, a young collection would
   * otherwise take its pages for live and copy them.
   */
  void release() {
    pages.clear();
  }

  /** Sorts the index. Call it after the last block. */
  public void sort() {
    index = added.build().sorted().toArray();
  }

  /**
   * Reads one reducer's blocks as if from a map output file. Blocks of the same bucket and tag are
   * concatenated, which saves most of Hadoop's cost for each record.
   */
  public IFile.Reader<TaggedKey, Bytes> readerFor(int reducer, int reducers, Configuration conf)
      throws IOException {
    long[] own =
        Arrays.stream(index)
            .filter(entry -> (entry >>> PARTITION_SHIFT) % reducers == reducer)
            .toArray();
    return new IFile.Reader<>(conf, null, own.length, null, null) {
      private final DataOutputBuffer written = new DataOutputBuffer();
      private final TaggedKey key = new TaggedKey();
      private final Bytes run = new Bytes();
      private int next;

      @Override
      public boolean nextRawKey(DataInputBuffer into) throws IOException {
        if (next == own.length) {
          return false;
        }
        key.set((int) (own[next] >>> PARTITION_SHIFT), (int) (own[next] >>> TAG_SHIFT) & 0xFF)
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
          Bytes from = pages.get((int) own[next] / PAGE_BYTES);
          int at = (int) own[next++] % PAGE_BYTES;
          run.add(
              from.array(), at + Integer.BYTES, at + Integer.BYTES + Swar.intAt(from.array(), at));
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
