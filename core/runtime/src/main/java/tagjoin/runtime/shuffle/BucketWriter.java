package tagjoin.runtime.shuffle;

import java.io.IOException;
import java.util.stream.IntStream;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;

/**
 * Gathers small entries into one block for each bucket, so that Hadoop sorts and moves a few large
 * records instead of one for each row. All blocks in it have the same tag.
 *
 * <p>The blocks lie side by side in one array. With an object for each, every entry would miss the
 * cache twice before it could be written.
 */
public final class BucketWriter {
  /**
   * Entries are scattered over all blocks, which is quick only while those fit in a core's cache
   * together.
   */
  private static final int CACHE_BYTES = 1 << 20;

  /** Below this, Hadoop's cost for each record outweighs the cache. */
  private static final int WORTHWHILE_BLOCK = 4 << 10;

  private static final int LARGEST_BLOCK = 32 << 10;
  private static final int SMALLEST_BLOCK = 256;

  /**
   * Room after each block, since {@link Row#copyTo} writes whole words and so past an entry's end.
   */
  private static final int GAP = 64;

  private static final int MOST_BYTES = 1 << 30;
  private static final int NO_BUCKET = -1;

  private final Shuffle shuffle;
  private final int blockBytes;
  private final Bytes blocks;
  private final int[] ends;
  private final Bytes outgoing = new Bytes();
  private final TaggedKey key = new TaggedKey();
  private int tag;

  /** The bucket whose end is the length of {@link #blocks}. */
  private int current;

  /** The bucket of an entry that is too long for a block, and waits in {@link #outgoing}. */
  private int oversized = NO_BUCKET;

  public BucketWriter(Shuffle shuffle, int count, long memory) {
    int quickest = Math.max(WORTHWHILE_BLOCK, Math.min(LARGEST_BLOCK, CACHE_BYTES / count));
    this.shuffle = shuffle;
    this.blockBytes =
        (int) Math.max(SMALLEST_BLOCK, Math.min(quickest, Math.min(memory, MOST_BYTES) / count));
    this.blocks = new Bytes(startOf(count));
    this.ends = IntStream.range(0, count).map(this::startOf).toArray();
  }

  /**
   * Chooses a number of buckets: at least {@code wanted} if {@code memory} allows, and a multiple
   * of {@code reducers}.
   */
  public static int count(long wanted, int reducers, long memory) {
    long count = Math.min(wanted, Math.min(memory, MOST_BYTES) / SMALLEST_BLOCK);
    return Math.toIntExact(Math.max(1, (count + reducers - 1) / reducers) * reducers);
  }

  /** Sets the tag of the entries that follow, after flushing those with another tag. */
  public void useTag(int tag) throws IOException {
    if (tag != this.tag) {
      flush();
      this.tag = tag;
    }
  }

  /**
   * Returns the buffer to which the caller must add an entry of at most {@code bytes} bytes, before
   * the next call.
   */
  public Bytes blockFor(int bucket, int bytes) throws IOException {
    ends[current] = blocks.length();
    if (bytes > startOf(bucket) + blockBytes - ends[bucket] || oversized != NO_BUCKET) {
      return makeRoom(bucket, bytes);
    }
    return turnTo(bucket);
  }

  private Bytes makeRoom(int bucket, int bytes) throws IOException {
    sendOversized();
    send(bucket);
    Bytes block = turnTo(bucket);
    oversized = bytes > blockBytes ? bucket : NO_BUCKET;
    return oversized == NO_BUCKET ? block : outgoing;
  }

  private Bytes turnTo(int bucket) {
    current = bucket;
    blocks.setLength(ends[bucket]);
    return blocks;
  }

  public void add(int bucket, Row row) throws IOException {
    Block.add(blockFor(bucket, Block.HEADER_BYTES + row.length()), row);
  }

  public void flush() throws IOException {
    ends[current] = blocks.length();
    sendOversized();
    for (int bucket = 0; bucket < ends.length; bucket++) {
      send(bucket);
    }
    blocks.setLength(ends[current]);
  }

  private void sendOversized() throws IOException {
    if (oversized != NO_BUCKET) {
      shuffle.send(key.set(oversized, tag), outgoing);
      outgoing.release();
      oversized = NO_BUCKET;
    }
  }

  private void send(int bucket) throws IOException {
    if (ends[bucket] > startOf(bucket)) {
      outgoing.add(blocks.array(), startOf(bucket), ends[bucket]);
      shuffle.send(key.set(bucket, tag), outgoing);
      outgoing.clear();
      ends[bucket] = startOf(bucket);
    }
  }

  private int startOf(int bucket) {
    return bucket * (blockBytes + GAP);
  }
}
