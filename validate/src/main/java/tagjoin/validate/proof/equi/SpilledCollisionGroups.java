package tagjoin.validate.proof.equi;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.formats.block.RowSpool;
import tagjoin.validate.diagnose.LooseHash;
import tagjoin.validate.proof.AggregateBlock;
import tagjoin.validate.proof.Audit;
import tagjoin.validate.proof.KeyAggregate;

/**
 * Spills the collision groups that are too large for memory. Keys with the same {@link LooseHash}
 * go to one bucket however many they are. Their aggregates and rows are written to disk, and come
 * back partitioned by their exact hash, so that each key is whole in a partition that fits.
 */
final class SpilledCollisionGroups {
  private static final int TAG_BITS = 7;
  private static final int SMALLEST_BLOCK = 1 << 10;

  private final Path scratch;
  private final long memory;
  private final Set<Integer> groups = new HashSet<>();
  private final LooseHash loose;
  private final RowSpool waiting;
  private final Bytes block = new Bytes();
  private final Row entry = new Row();
  private long bytesInMemory;

  SpilledCollisionGroups(LooseHash loose, Path scratch, long memory) {
    this.loose = loose;
    this.scratch = scratch;
    this.memory = memory;
    this.waiting = new RowSpool(scratch);
  }

  int count() {
    return groups.size();
  }

  void addGroup(int group) {
    groups.add(group);
  }

  boolean includes(Row key) {
    return !groups.isEmpty() && groups.contains(loose.groupOf(key));
  }

  void addAggregate(int tag, Row key, KeyAggregate aggregate) throws IOException {
    bytesInMemory += KeyAggregateTable.BYTES_PER_KEY + key.length();
    block.clear();
    AggregateBlock.add(block, key, aggregate);
    spill(tag, key);
  }

  void addRow(int tag, Row key, Row row) throws IOException {
    block.clear();
    Block.add(block, row);
    spill(tag, key);
  }

  /**
   * Spills {@link #block}, which has one entry. Its origin field carries the key's hash and the
   * tag.
   */
  private void spill(int tag, Row key) throws IOException {
    waiting.add(entry.view(block, (key.hash() & ~TAG_BITS) | tag));
  }

  /**
   * Replays everything to {@code audit} one partition at a time, aggregates before rows, and then
   * forgets it.
   */
  void drainTo(Audit audit, Runnable endOfPart) throws IOException {
    int count = Math.toIntExact(1 + 2 * bytesInMemory / memory);
    int blockBytes = (int) Math.max(SMALLEST_BLOCK, Math.min(Block.TARGET_BYTES, memory / count));
    List<RowSpool> parts =
        Stream.generate(() -> new RowSpool(scratch, blockBytes)).limit(count).toList();
    waiting.replay(
        Block.rowsTo(kept -> parts.get(ByteHash.bucket(kept.origin(), count)).add(kept)));
    waiting.clear();
    groups.clear();
    bytesInMemory = 0;
    for (RowSpool part : parts) {
      part.replay(
          Block.rowsTo(
              kept -> {
                block.clear();
                kept.copyTo(block);
                audit.accept((int) kept.origin() & TAG_BITS, block);
              }));
      part.clear();
      endOfPart.run();
    }
  }
}
