package tagjoin.core.mapreduce;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tagjoin.core.row.Block;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Row;

/**
 * Gathers small entries into one block for each bucket, so that Hadoop sorts and moves a few large
 * records instead of one for each row. All blocks in it have the same tag.
 */
public final class Buckets {
  /**
   * Entries are scattered over all blocks, which is quick only while those fit in a core's cache
   * together.
   */
  private static final int CACHE_BYTES = 1 << 20;

  /** Below this, Hadoop's cost for each record outweighs the cache. */
  private static final int WORTHWHILE_BLOCK = 4 << 10;

  private static final int LARGEST_BLOCK = 32 << 10;
  private static final int SMALLEST_BLOCK = 256;

  private final Shuffle shuffle;
  private final @Nullable Bytes[] blocks;
  private final int blockBytes;
  private final TaggedKey key = new TaggedKey();
  private int tag;
  private int outgrown;

  public Buckets(Shuffle shuffle, int count, long memory) {
    this.shuffle = shuffle;
    this.blocks = new Bytes[count];
    int quickest = Math.max(WORTHWHILE_BLOCK, Math.min(LARGEST_BLOCK, CACHE_BYTES / count));
    this.blockBytes = (int) Math.max(SMALLEST_BLOCK, Math.min(quickest, memory / count));
  }

  /**
   * At least {@code wanted} buckets if {@code memory} allows, and the same number for each reducer.
   */
  public static int count(long wanted, int reducers, long memory) {
    long count = Math.min(wanted, memory / SMALLEST_BLOCK);
    return Math.toIntExact(Math.max(1, (count + reducers - 1) / reducers) * reducers);
  }

  /** Sends what has been gathered under another tag. */
  public void useTag(int tag) throws IOException {
    if (tag != this.tag) {
      flush();
      this.tag = tag;
    }
  }

  /** The block to which the caller adds an entry of at most {@code bytes} bytes. */
  public Bytes blockFor(int bucket, int bytes) throws IOException {
    Bytes block = blocks[bucket];
    if (block != null && block.length() + bytes <= blockBytes) {
      return block;
    }
    send(bucket);
    if (bytes > blockBytes) {
      // Only one block at a time may outgrow its size, or long rows would swell every bucket.
      send(outgrown);
      blocks[outgrown] = null;
      outgrown = bucket;
    }
    block = blocks[bucket];
    if (block == null) {
      block = new Bytes(blockBytes);
      blocks[bucket] = block;
    }
    return block;
  }

  public void add(int bucket, Row row) throws IOException {
    Block.add(blockFor(bucket, Block.HEADER_BYTES + row.length()), row);
  }

  public void flush() throws IOException {
    for (int bucket = 0; bucket < blocks.length; bucket++) {
      send(bucket);
    }
  }

  private void send(int bucket) throws IOException {
    Bytes block = blocks[bucket];
    if (block != null && block.length() > 0) {
      shuffle.send(key.set(bucket, tag), block);
      block.clear();
    }
  }
}
