package tagjoin.validate.job;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.column.BatchSink;
import tagjoin.data.key.KeyBatches;
import tagjoin.data.key.KeyReader;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.shuffle.BucketWriter;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.diagnose.LooseHash;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.ColumnFindings;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.SideFindings;
import tagjoin.validate.proof.AggregateBlock;
import tagjoin.validate.proof.KeyAggregate;
import tagjoin.validate.proof.SideProjectionHasher;
import tagjoin.validate.proof.ValidateSettings;
import tagjoin.validate.proof.compare.ComparedCells;
import tagjoin.validate.proof.compare.PairSum;
import tagjoin.validate.proof.output.Prediction;
import tagjoin.validate.proof.replay.RowCounter;

/**
 * Counts one side's rows by key in a map task, and shuffles each {@link KeyAggregate} to the bucket
 * of its key's {@link LooseHash}.
 *
 * <p>It pre-aggregates in a hash table that fits the cache. If most keys turn out to have one row,
 * the table saves nothing, so for a while only the frequent keys go through it.
 */
final class KeyCounter implements RowCounter {
  private static final long TABLE_BYTES = 3 << 20;

  /** If most keys had a single row, the table takes no new key for this many rows per such key. */
  private static final int PAUSE_FACTOR = 64;

  /** A key that had this many rows when the table was flushed stays in it during the pause. */
  private static final int FREQUENT = 16;

  private static final int SPARSE_KEYS = 256;

  private final BlockSink throughTable;
  private final BlockSink whilePaused;
  private final SideProjectionHasher hasher;
  private final @Nullable ComparedCells cells;

  private final BucketWriter buckets;
  private final int bucketCount;
  private final long tableBytes;
  private final SideFindings findings;

  private final RowSum unmatched;
  private final KeyTable table = new KeyTable(KeyAggregate.NUMBERS);
  private final LooseHash loose;
  private final KeyAggregate aggregate = new KeyAggregate();
  private final Row keyView = new Row();
  private final Row withoutSuffix = new Row();
  private final int suffixBytes;
  private long pausedRows;
  private long nullKeys;
  private long unreadableKeys;

  KeyCounter(
      ValidateSettings settings,
      Side side,
      BucketWriter buckets,
      Findings findings,
      KeyReader.@Nullable Suffix suffix,
      Configuration conf) {
    JoinStep step = settings.step();
    KeyReader keys = new KeyReader(step.input(side).key(), step.input(side).width(), suffix);
    this.suffixBytes = JoinProofs.of(step).suffixBytes(side);
    this.throughTable = KeyBatches.hashing(keys, table, this::addUp);
    this.whilePaused = Block.rowsTo(row -> addUpIfFrequent(row, keys.read(row), keys.key()));
    this.hasher =
        Prediction.needsProjections(step) && !settings.pipelined()
            ? SideProjectionHasher.of(step, side, settings.traits(), conf)
            : SideProjectionHasher.ofWholeRows(step, side, settings.traits());
    this.cells =
        step.compare() == null
            ? null
            : new ComparedCells(step, side, ColumnFindings.Cells.ALL, findings.compared());

    this.loose = new LooseHash(step.left().key());
    this.buckets = buckets;
    this.bucketCount = settings.buckets();
    this.tableBytes = Math.min(TABLE_BYTES, settings.bufferMemory());
    this.findings = findings.side(side);

    this.unmatched = findings.unmatched();
  }

  @Override
  public void accept(Bytes block) throws IOException {
    (pausedRows > 0 ? whilePaused : throughTable).accept(block);
    if (table.bytesUsed() > tableBytes) {
      sendTable();
    }
  }

  /** Returns a sink that counts left rows that are in place. */
  BatchSink batches() {
    return hasher.batchesTo(this);
  }

  private void addUp(Row row, KeyReader.Status status, Row key, long hash) {
    if (aggregateRow(row, status)) {
      aggregate.addTo(table, table.add(key, hash), 0);
    }
  }

  private void addUpIfFrequent(Row row, KeyReader.Status status, Row key) throws IOException {
    pausedRows--;
    if (aggregateRow(row, status)) {
      int entry = table.size() == 0 ? KeyTable.ABSENT : table.find(key, key.hash());
      if (entry == KeyTable.ABSENT) {
        accept(key, aggregate);
      } else {
        aggregate.addTo(table, entry, 0);
      }
    }
  }

  /**
   * Sets {@link #aggregate} to the row's and returns true. A row without a key is counted as
   * unmatched instead.
   */
  private boolean aggregateRow(Row row, KeyReader.Status status) {
    long projectionHash = hasher.ofProjection(row);
    Row normalized = cells == null ? null : cells.add(row);
    if (status != KeyReader.Status.PRESENT) {
      countWithoutKey(row, status);
      return false;
    }
    hasher.toAggregate(row, projectionHash, aggregate);
    if (normalized != null) {
      PairSum.weighCells(aggregate, normalized);
    }
    return true;
  }

  private void countWithoutKey(Row row, KeyReader.Status status) {
    nullKeys += status == KeyReader.Status.NULL ? 1 : 0;
    unreadableKeys += status == KeyReader.Status.UNREADABLE ? 1 : 0;
    unmatched.add(1, hasher.placed(row));
  }

  private void sendTable() throws IOException {
    Bytes frequent = new Bytes();
    int frequentKeys = 0;
    long singles = 0;
    for (int i = 0; i < table.size(); i++) {
      long rows = send(table.entry(i));
      singles += rows == 1 ? 1 : 0;
      if (rows >= FREQUENT) {
        Block.add(frequent, table.key(table.entry(i), keyView));
        frequentKeys++;
      }
    }
    pausedRows = 4 * singles > 3L * table.size() ? PAUSE_FACTOR * singles : 0;
    table.clear();
    if (pausedRows > 0) {
      // A small table keeps the look-ups of all the other keys in the nearest cache.
      table.expect(Math.max(SPARSE_KEYS, frequentKeys), frequent.length());
      Block.rowsTo(key -> table.add(key, key.hash())).accept(frequent);
    }
  }

  /** Returns how many rows the entry has. */
  private long send(int entry) throws IOException {
    if (aggregate.load(table, entry, 0).rows() > 0) {
      accept(table.key(entry, keyView), aggregate);
    }
    return aggregate.rows();
  }

  /** Flushes the table. Call it after the last row. */
  void finish() throws IOException {
    sendTable();
    findings.addUnmatched(Reason.NULL_KEY, nullKeys);
    findings.addUnmatched(Reason.UNREADABLE, unreadableKeys);
  }

  @Override
  public void accept(Row key, KeyAggregate rows) throws IOException {
    long looseHash =
        loose.of(withoutSuffix.view(key.bytes(), key.start(), key.end() - suffixBytes, 0));
    AggregateBlock.add(
        buckets.blockFor(ByteHash.bucket(looseHash, bucketCount), AggregateBlock.mostBytes(key)),
        key,
        rows);
  }
}
