package tagjoin.validate.job;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import tagjoin.core.job.Side;
import tagjoin.core.key.KeyReader;
import tagjoin.core.key.KeyTable;
import tagjoin.core.mapreduce.Buckets;
import tagjoin.core.row.ByteHash;
import tagjoin.core.row.Row;
import tagjoin.core.row.RowSink;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.SideFindings;
import tagjoin.validate.proof.RowSum;
import tagjoin.validate.proof.ShareHasher;
import tagjoin.validate.proof.Tally;
import tagjoin.validate.reason.LooseHash;
import tagjoin.validate.reason.Reason;

/**
 * Counts one side's rows by key in a map task, and sends the tallies to the bucket of each key's
 * {@link LooseHash}. Rows with the same key are first added up in a table that fits the cache.
 */
final class KeyCounter implements RowSink {
  private static final long TABLE_BYTES = 3 << 20;

  /**
   * After a tableful in which few keys repeated, this many times as many rows are sent as they
   * come.
   */
  private static final int PAUSE_FACTOR = 32;

  private final KeyReader keys;
  private final ShareHasher hasher;
  private final boolean keepsUnmatched;
  private final boolean needsAloneSum;
  private final Buckets buckets;
  private final int bucketCount;
  private final long tableBytes;
  private final SideFindings findings;
  private final RowSum predicted;
  private final KeyTable table = new KeyTable(Tally.NUMBERS);
  private final LooseHash loose = new LooseHash();
  private final Tally tally = new Tally();
  private final Row key = new Row();
  private long rowsInTable;
  private long rowsToSendDirectly;
  private long nullKeys;
  private long unreadableKeys;

  KeyCounter(
      ValidateSettings settings,
      Side side,
      Buckets buckets,
      Findings findings,
      Configuration conf) {
    this.keys = settings.step().input(side).keyReader();
    this.hasher = new ShareHasher(settings.step(), side, conf);
    this.keepsUnmatched = settings.step().type().keepsUnmatched(side);
    this.needsAloneSum = keepsUnmatched && side == Side.RIGHT;
    this.buckets = buckets;
    this.bucketCount = settings.buckets();
    this.tableBytes = Math.min(TABLE_BYTES, settings.resources().rowMemory());
    this.findings = findings.side(side);
    this.predicted = findings.predicted();
  }

  @Override
  public void accept(Row row) throws IOException {
    long share = hasher.ofShare(row);
    KeyReader.Status status = keys.read(row);
    if (status != KeyReader.Status.PRESENT) {
      countWithoutKey(row, status, share);
      return;
    }
    tally.ofOneRow(share, needsAloneSum ? hasher.alone(row, share) : 0, row.origin());
    if (rowsToSendDirectly > 0) {
      rowsToSendDirectly--;
      send(keys.key());
      return;
    }
    tally.addTo(table, table.add(keys.key(), keys.key().hash()), 0);
    rowsInTable++;
    if (table.bytesUsed() > tableBytes) {
      rowsToSendDirectly = rowsInTable < table.size() * 5L / 4 ? PAUSE_FACTOR * rowsInTable : 0;
      flush();
    }
  }

  private void countWithoutKey(Row row, KeyReader.Status status, long share) {
    nullKeys += status == KeyReader.Status.NULL ? 1 : 0;
    unreadableKeys += status == KeyReader.Status.UNREADABLE ? 1 : 0;
    if (keepsUnmatched) {
      predicted.add(1, hasher.alone(row, share));
    }
  }

  void flush() throws IOException {
    for (int i = 0; i < table.size(); i++) {
      tally.load(table, table.entry(i), 0);
      send(table.key(table.entry(i), key));
    }
    table.clear();
    rowsInTable = 0;
    findings.addUnmatched(Reason.NULL_KEY, nullKeys);
    findings.addUnmatched(Reason.UNREADABLE, unreadableKeys);
    nullKeys = 0;
    unreadableKeys = 0;
  }

  private void send(Row key) throws IOException {
    tally.write(
        key, buckets.blockFor(ByteHash.bucket(loose.of(key), bucketCount), Tally.mostBytes(key)));
  }
}
