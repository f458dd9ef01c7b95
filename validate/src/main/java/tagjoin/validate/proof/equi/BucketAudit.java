package tagjoin.validate.proof.equi;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import tagjoin.data.key.KeyReader;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Block;
import tagjoin.data.row.Bytes;
import tagjoin.data.row.Row;
import tagjoin.plan.JoinStep;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.diagnose.Agreement;
import tagjoin.validate.diagnose.CollisionGroups;
import tagjoin.validate.diagnose.LooseHash;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.AggregateBlock;
import tagjoin.validate.proof.KeyAggregate;
import tagjoin.validate.proof.KeyAudit;
import tagjoin.validate.proof.ValidationInput;
import tagjoin.validate.proof.ValidationInput.Kind;
import tagjoin.validate.proof.output.Prediction;

/**
 * Adds up both sides' tallies for the keys of one bucket after another, draws every conclusion from
 * them, and then gives each row that the join set aside its reason. Under {@code as_of} it judges
 * only the keys that one side lacks.
 */
public final class BucketAudit implements KeyAudit {
  /** Takes the rows that the join set aside. */
  public interface Receipts {
    void add(Side side, Row row, Reason reason) throws IOException;
  }

  private final KeyAggregateTable tallies = new KeyAggregateTable();
  private final KeyTable keys = tallies.keys();
  private final CollisionGroups lookalikes = new CollisionGroups();
  private final NearMissRecorder lookalikeNotes;
  private final Prediction prediction;
  private final KeyFindingsRecorder notes;
  private final RowSum setAside;
  private final SpilledCollisionGroups spilled;
  private final Receipts receipts;
  private final KeyReader leftKeys;
  private final KeyReader rightKeys;
  private final long memory;
  private final boolean byKeysAlone;
  private final AggregateBlock received = new AggregateBlock();
  private final KeyAggregate left = new KeyAggregate();
  private final KeyAggregate right = new KeyAggregate();
  private final Row key = new Row();
  private final Row row = new Row();
  private long nextLookForCrowds;
  private boolean concluded;
  private boolean isPartOfACrowd;

  /** Keys take about {@code memory} bytes at most, and the rest wait in {@code scratch}. */
  public BucketAudit(
      JoinStep step, Findings findings, Receipts receipts, Path scratch, long memory) {
    Agreement agreement = new Agreement(step.left().key());
    this.lookalikeNotes = new NearMissRecorder(tallies, agreement, findings);
    this.prediction = new Prediction(step, findings);
    this.notes = new KeyFindingsRecorder(step, agreement, findings);
    this.setAside = findings.setAside();
    this.spilled = new SpilledCollisionGroups(scratch, memory);
    this.receipts = receipts;
    this.leftKeys = step.left().keyReader();
    this.rightKeys = step.right().keyReader();
    this.memory = memory;
    this.byKeysAlone = step.kind().matchesByKeysAlone();
    this.nextLookForCrowds = memory;
  }

  @Override
  public void accept(int tag, Bytes block) throws IOException {
    if (ValidationInput.isTally(tag)) {
      addTallies(tag, block);
      if (keys.bytesUsed() > nextLookForCrowds && !isPartOfACrowd) {
        moveCrowdsOut();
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
    nextLookForCrowds = memory;
    if (spilled.count() > 0) {
      isPartOfACrowd = true;
      spilled.drainTo(this, this::endTable);
      isPartOfACrowd = false;
    }
  }

  private void addTallies(int tag, Bytes block) throws IOException {
    Side side = ValidationInput.sideOf(tag);
    received.read(
        block,
        (key, aggregate) -> {
          if (spilled.includes(key)) {
            spilled.addTally(tag, key, aggregate);
          } else if (ValidationInput.isFiltered(tag)) {
            tallies.addFiltered(side, key);
          } else {
            tallies.add(side, key, aggregate);
          }
        });
  }

  /** A table cannot drop keys, so it is emptied, and its tallies are received again. */
  private void moveCrowdsOut() throws IOException {
    int known = spilled.count();
    lookalikes.forEachGroup(
        keys,
        (form, entries) -> {
          if (entries.length > CollisionGroups.MOST) {
            spilled.addForm(form);
          }
        });
    if (spilled.count() > known) {
      Map<Integer, Bytes> blocks = new TreeMap<>();
      for (Side side : Side.BOTH) {
        blocks.put(ValidationInput.tag(Kind.INPUT, side), talliesOf(side, tallies::has));
        blocks.put(ValidationInput.tag(Kind.FILTERED, side), talliesOf(side, tallies::hasFiltered));
      }
      keys.clear();
      for (Map.Entry<Integer, Bytes> block : blocks.entrySet()) {
        addTallies(block.getKey(), block.getValue());
      }
    }
    nextLookForCrowds = Math.max(memory, keys.bytesUsed() * 3 / 2);
  }

  private Bytes talliesOf(Side side, BiPredicate<Side, Integer> wanted) {
    Bytes block = new Bytes();
    for (int i = 0; i < keys.size(); i++) {
      int entry = keys.entry(i);
      if (wanted.test(side, entry)) {
        AggregateBlock.add(block, keys.key(entry, key), tallies.load(side, entry, left));
      }
    }
    return block;
  }

  private void conclude() {
    if (concluded) {
      return;
    }
    concluded = true;
    if (!isPartOfACrowd) {
      lookalikes.forEachGroup(keys, (form, entries) -> lookalikeNotes.add(entries));
    }
    for (int i = 0; i < keys.size(); i++) {
      conclude(keys.entry(i));
    }
    notes.flush();
  }

  private void conclude(int entry) {
    keys.key(entry, key);
    tallies.load(Side.LEFT, entry, left);
    tallies.load(Side.RIGHT, entry, right);
    if (byKeysAlone) {
      prediction.add(left, right);
    } else if (tallies.isKnownToBoth(entry)) {
      // The times have decided its rows, but another setting of "on" could still lose the key.
      notes.addToForecast(key, left, right);
      return;
    }
    boolean searched =
        !isPartOfACrowd && !tallies.isInACrowd(entry) && key.length() <= LooseHash.LONGEST_KEY;
    notes.add(
        key,
        left,
        right,
        left.rows() > 0 && right.rows() > 0 ? Reason.ABSENT : tallies.reason(entry),
        searched);
  }

  /** A row that is not unmatched gets a reason too. The proof then refuses the join. */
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
  public void receipt(Side side, Row row, Reason reason) throws IOException {
    setAside.add(1, Checksum.placed(Checksum.of(side, row), row.origin()));
    receipts.add(side, row, reason);
  }

  private Reason reasonFor(Row key) {
    int entry = keys.find(key, key.hash());
    return entry == KeyTable.ABSENT ? Reason.ABSENT : tallies.reason(entry);
  }

  private void endTable() {
    conclude();
    keys.clear();
    concluded = false;
  }
}
