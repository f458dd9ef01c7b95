package tagjoin.validate.proof.equi;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyReader;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowTraits;
import tagjoin.plan.JoinStep;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.diagnose.Agreement;
import tagjoin.validate.diagnose.CollisionGroups;
import tagjoin.validate.diagnose.LooseHash;
import tagjoin.validate.diagnose.PlainKeys;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.AggregateBlock;
import tagjoin.validate.proof.KeyAggregate;
import tagjoin.validate.proof.KeyAudit;
import tagjoin.validate.proof.SideProjectionHasher;
import tagjoin.validate.proof.ValidationInput;
import tagjoin.validate.proof.ValidationInput.Kind;
import tagjoin.validate.proof.output.Prediction;

/**
 * Checks an equi-join in a reducer, one bucket at a time.
 *
 * <ol>
 *   <li>It merges both sides' aggregates by key.
 *   <li>It looks for near misses, predicts the output, and records each key's findings.
 *   <li>It gives each set-aside row its reason, and adds it to the checksum that must equal that of
 *       the unmatched rows.
 * </ol>
 *
 * <p>Under {@code as_of} it handles only the keys that one side lacks.
 */
public final class BucketAudit implements KeyAudit {
  /** Takes the rows that the join set aside. */
  public interface Receipts {
    void add(Side side, Row row, Reason reason, String candidates) throws IOException;
  }

  private final KeyAggregateTable aggregates = new KeyAggregateTable();
  private final KeyTable keys = aggregates.keys();
  private final CollisionGroups collisionGroups;
  private final NearMissRecorder nearMisses;
  private final Prediction prediction;
  private final KeyFindingsRecorder recorder;
  private final RowSum setAside;
  private final SpilledCollisionGroups spilled;
  private final Receipts receipts;
  private final SideProjectionHasher leftHasher;
  private final SideProjectionHasher rightHasher;
  private final KeyReader leftKeys;
  private final KeyReader rightKeys;
  private final long memory;
  private final boolean byKeysAlone;
  private final AggregateBlock received = new AggregateBlock();
  private final KeyAggregate left = new KeyAggregate();
  private final KeyAggregate right = new KeyAggregate();
  private final Row key = new Row();
  private final Row row = new Row();
  private long spillThreshold;
  private boolean concluded;
  private boolean readingSpill;

  /** Keys take about {@code memory} bytes at most, and the rest wait in {@code scratch}. */
  public BucketAudit(
      JoinStep step,
      RowTraits traits,
      Findings findings,
      Receipts receipts,
      Path scratch,
      long memory) {
    Agreement agreement = new Agreement(step.left().key());
    this.nearMisses =
        new NearMissRecorder(aggregates, agreement, new PlainKeys(step.left().key()), findings);
    this.prediction = new Prediction(step, findings);
    this.recorder = new KeyFindingsRecorder(step, agreement, findings);
    this.setAside = findings.setAside();
    LooseHash loose = new LooseHash(step.left().key());
    this.collisionGroups = new CollisionGroups(loose);
    this.spilled = new SpilledCollisionGroups(loose, scratch, memory);
    this.receipts = receipts;
    this.leftHasher = SideProjectionHasher.ofWholeRows(step, Side.LEFT, traits);
    this.rightHasher = SideProjectionHasher.ofWholeRows(step, Side.RIGHT, traits);
    this.leftKeys = step.left().keyReader();
    this.rightKeys = step.right().keyReader();
    this.memory = memory;
    this.byKeysAlone = step.kind().matchesByKeysAlone();
    this.spillThreshold = memory;
  }

  @Override
  public void accept(int tag, Bytes block) throws IOException {
    if (ValidationInput.isAggregate(tag)) {
      addAggregates(tag, block);
      if (keys.bytesUsed() > spillThreshold && !readingSpill) {
        spillOversizedGroups();
      }
      return;
    }
    conclude();
    for (int at = 0; at < block.length(); at = row.end()) {
      label(tag, Block.read(block.array(), at, row));
    }
  }

  @Override
  public void endBucket() throws IOException {
    endTable();
    spillThreshold = memory;
    if (spilled.count() > 0) {
      readingSpill = true;
      spilled.drainTo(this, this::endTable);
      readingSpill = false;
    }
  }

  private void addAggregates(int tag, Bytes block) throws IOException {
    Side side = ValidationInput.sideOf(tag);
    received.read(
        block,
        (key, aggregate) -> {
          if (spilled.includes(key)) {
            spilled.addAggregate(tag, key, aggregate);
          } else if (ValidationInput.isFiltered(tag)) {
            aggregates.addFiltered(side, key);
          } else {
            aggregates.add(side, key, aggregate);
          }
        });
  }

  /**
   * Spills the oversized collision groups. The table cannot remove keys, so it is emptied and its
   * aggregates are added again.
   */
  private void spillOversizedGroups() throws IOException {
    int known = spilled.count();
    collisionGroups.forEachGroup(
        keys,
        (group, entries) -> {
          if (entries.length > CollisionGroups.MOST) {
            spilled.addGroup(group);
          }
        });
    if (spilled.count() > known) {
      Map<Integer, Bytes> blocks = new TreeMap<>();
      for (Side side : Side.BOTH) {
        blocks.put(ValidationInput.tag(Kind.INPUT, side), aggregatesOf(side, aggregates::has));
        blocks.put(
            ValidationInput.tag(Kind.FILTERED, side), aggregatesOf(side, aggregates::hasFiltered));
      }
      keys.clear();
      for (Map.Entry<Integer, Bytes> block : blocks.entrySet()) {
        addAggregates(block.getKey(), block.getValue());
      }
    }
    spillThreshold = Math.max(memory, keys.bytesUsed() * 3 / 2);
  }

  private Bytes aggregatesOf(Side side, BiPredicate<Side, Integer> wanted) {
    Bytes block = new Bytes();
    for (int i = 0; i < keys.size(); i++) {
      int entry = keys.entry(i);
      if (wanted.test(side, entry)) {
        AggregateBlock.add(block, keys.key(entry, key), aggregates.load(side, entry, left));
      }
    }
    return block;
  }

  private void conclude() {
    if (concluded) {
      return;
    }
    concluded = true;
    if (!readingSpill) {
      collisionGroups.forEachGroup(keys, (group, entries) -> nearMisses.add(entries));
    }
    for (int i = 0; i < keys.size(); i++) {
      conclude(keys.entry(i));
    }
    recorder.flush();
  }

  private void conclude(int entry) {
    keys.key(entry, key);
    aggregates.load(Side.LEFT, entry, left);
    aggregates.load(Side.RIGHT, entry, right);
    if (byKeysAlone) {
      prediction.add(left, right);
    } else if (aggregates.isKnownToBoth(entry)) {
      // The sweep has already counted its rows, but another setting of "on" could still lose the
      // key.
      recorder.addToForecast(key, left, right);
      return;
    }
    boolean searched =
        !readingSpill
            && !aggregates.isInOversizedGroup(entry)
            && key.length() <= LooseHash.LONGEST_KEY;
    recorder.add(
        key,
        left,
        right,
        left.rows() > 0 && right.rows() > 0 ? Reason.ABSENT : aggregates.reason(entry),
        searched);
  }

  /**
   * Finds a set-aside row's reason. A row that was wrongly set aside gets one too, and the checksum
   * then fails the proof.
   */
  private void label(int tag, Row row) throws IOException {
    Side side = ValidationInput.sideOf(tag);
    KeyReader reader = side.pick(leftKeys, rightKeys);
    KeyReader.Status status = reader.read(row);
    if (status == KeyReader.Status.PRESENT && spilled.includes(reader.key())) {
      spilled.addRow(tag, reader.key(), row);
      return;
    }
    receipt(
        side,
        row,
        switch (status) {
          case NULL -> Reason.NULL_KEY;
          case UNREADABLE -> Reason.UNREADABLE;
          case PRESENT -> reasonFor(reader.key());
        });
  }

  @Override
  public void receipt(Side side, Row row, Reason reason, String candidates) throws IOException {
    setAside.add(1, side.pick(leftHasher, rightHasher).placed(row));
    receipts.add(side, row, reason, candidates);
  }

  private Reason reasonFor(Row key) {
    int entry = keys.find(key, key.hash());
    return entry == KeyTable.ABSENT ? Reason.ABSENT : aggregates.reason(entry);
  }

  private void endTable() {
    conclude();
    keys.clear();
    concluded = false;
  }
}
