package tagjoin.validate.proof.asof;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import org.apache.commons.io.function.IORunnable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.formats.block.RowSpool;
import tagjoin.plan.FanOutLimit;
import tagjoin.plan.JoinInput;
import tagjoin.plan.JoinStep;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.plan.asof.IntervalReader;
import tagjoin.runtime.sort.KeySorter;
import tagjoin.spec.Cardinality;
import tagjoin.spec.Side;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.AggregateBlock;
import tagjoin.validate.proof.Audit;
import tagjoin.validate.proof.KeyAggregate;
import tagjoin.validate.proof.KeyAudit;
import tagjoin.validate.proof.ValidationInput;
import tagjoin.validate.proof.ValidationInput.Kind;

/**
 * Checks the buckets of an as-of join in a reducer.
 *
 * <ol>
 *   <li>It sorts the right rows by start, and {@link IntervalEnds} turns each into a start and an
 *       end {@link Event}.
 *   <li>It sorts those events with the left's, and {@link Segments} sweeps along each key's time
 *       line.
 *   <li>If both sides have the key, the times decide what matched and why. Any other key's rows go
 *       on to the {@link KeyAudit}, which looks for near misses.
 * </ol>
 */
final class AsOfAudit implements Audit, Segments.Listener {
  private static final Reason[] REASONS = Reason.values();

  private final Findings findings;
  private final KeyAudit byKey;
  private final KeySorter intervals;
  private final KeySorter events;
  private final IntervalEnds ends;
  private final Segments segments;
  private final boolean showsLeftRepeats;
  private final boolean limitsFanOut;
  private final boolean compares;
  private final Map<Side, BlockSink> setAside = new EnumMap<>(Side.class);

  /** The current key's set-aside rows, each followed by its tag and its reason. */
  private final RowSpool pendingRows;

  private final RowSpool lackingAKey;
  private final AggregateBlock received = new AggregateBlock();
  private final KeyAggregate aggregate = new KeyAggregate();
  private final SortKey point = new SortKey();
  private final Bytes bytes = new Bytes();
  private final Row key = new Row();
  private final Row view = new Row();

  AsOfAudit(
      JoinStep step,
      AsOfPlan plan,
      Findings findings,
      KeyAudit byKey,
      Path scratch,
      long memory,
      IORunnable heartbeat) {
    this.findings = findings;
    this.byKey = byKey;
    this.intervals = new KeySorter(scratch, memory / 2, heartbeat);
    this.events = new KeySorter(scratch, memory, heartbeat);
    this.ends = new IntervalEnds(plan.right(), events, IntervalFindings.in(findings));
    this.segments = new Segments(step, findings, this);
    Cardinality declared = step.spec().checks().cardinality();
    this.showsLeftRepeats = declared != null && !declared.allowsRepeats(Side.LEFT);
    this.limitsFanOut = FanOutLimit.appliesTo(step.spec());
    this.compares = step.compare() != null;
    this.pendingRows = new RowSpool(scratch);
    this.lackingAKey = new RowSpool(scratch);
    Side.BOTH.forEach(side -> setAside.put(side, setAsideOn(side, step.input(side), plan)));
  }

  @Override
  public void accept(int tag, Bytes block) throws IOException {
    Side side = ValidationInput.sideOf(tag);
    if (!ValidationInput.isAggregate(tag)) {
      requireNonNull(setAside.get(side)).accept(block);
      return;
    }
    Event event =
        ValidationInput.isFiltered(tag)
            ? side.pick(Event.FILTERED_LEFT, Event.FILTERED_END)
            : side.pick(Event.LEFT, Event.END);
    received.read(block, (timed, rows) -> addAggregate(side, event, timed, rows));
  }

  private void addAggregate(Side side, Event event, Row timed, KeyAggregate rows)
      throws IOException {
    key.view(timed.bytes(), timed.start(), timed.end() - TimeSuffix.bytes(side), 0);
    bytes.clear();
    Event.addAggregate(bytes, rows, compares);
    bytes.add(timed.bytes(), key.end() + SortKey.BYTES, timed.end());
    add(side, event, key, point.read(timed.bytes(), key.end()), view.view(bytes, rows.first()));
  }

  private BlockSink setAsideOn(Side side, JoinInput input, AsOfPlan plan) {
    KeyReader keys = input.keyReader();
    IntervalReader times = plan.reader(side);
    return Block.rowsTo(
        row -> {
          KeyReader.Status status = keys.read(row);
          boolean hasTime = times.read(row);
          if (!hasTime || status != KeyReader.Status.PRESENT) {
            boolean unreadable = hasTime && status == KeyReader.Status.UNREADABLE;
            byKey.receipt(side, row, unreadable ? Reason.UNREADABLE : Reason.NULL_KEY);
            return;
          }
          view.copy(row, bytes);
          if (side == Side.RIGHT) {
            times.end().addTo(bytes);
          }
          Event event = side.pick(Event.LEFT_SET_ASIDE, Event.RIGHT_SET_ASIDE);
          add(side, event, keys.key(), point.set(times.start()), view.view(bytes, row.origin()));
        });
  }

  private void add(Side side, Event event, Row own, SortKey start, Row row) throws IOException {
    if (side == Side.LEFT) {
      events.add(own, start, event.kind(), row);
    } else {
      intervals.add(own, start.reverse(), event.kind(), row);
    }
  }

  @Override
  public void endBucket() throws IOException {
    intervals.drainTo(ends);
    events.drainTo(segments);
    lackingAKey.replay(
        Block.rowsTo(
            stored -> {
              bytes.clear();
              Block.add(bytes, rowIn(stored));
              byKey.accept(tagIn(stored), bytes);
            }));
    lackingAKey.clear();
    byKey.endBucket();
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // It never leaves this class.
  public void setAside(Side side, Row row, Reason reason) throws IOException {
    view.copy(row, bytes);
    bytes.add(ValidationInput.tag(Kind.SET_ASIDE, side));
    bytes.add(reason.ordinal());
    pendingRows.add(view.view(bytes, row.origin()));
  }

  private Row rowIn(Row stored) {
    return view.view(stored.bytes(), stored.start(), stored.end() - 2, stored.origin());
  }

  private static int tagIn(Row stored) {
    return stored.bytes()[stored.end() - 2];
  }

  @Override
  public void endKey(Row own, KeySweepState left, KeySweepState right) throws IOException {
    boolean onBothSides = left.knowsTheKey() && right.knowsTheKey();
    if (onBothSides) {
      left.addTo(findings.side(Side.LEFT), own, showsLeftRepeats);
      right.addTo(findings.side(Side.RIGHT), own, false);
      if (limitsFanOut) {
        right.addIfOverFanOutLimit(findings.overFanOutLimit(), own, left);
      }
    }
    passOn(Side.LEFT, own, left);
    passOn(Side.RIGHT, own, right);
    if (!pendingRows.isEmpty()) {
      pendingRows.replay(Block.rowsTo(onBothSides ? this::receipt : lackingAKey::add));
      pendingRows.clear();
    }
  }

  private void receipt(Row stored) throws IOException {
    Reason reason = REASONS[stored.bytes()[stored.end() - 1]];
    byKey.receipt(ValidationInput.sideOf(tagIn(stored)), rowIn(stored), reason);
  }

  private void passOn(Side side, Row own, KeySweepState state) throws IOException {
    bytes.clear();
    AggregateBlock.add(bytes, own, state.count(aggregate));
    if (aggregate.rows() > 0) {
      byKey.accept(ValidationInput.tag(Kind.INPUT, side), bytes);
    }
    if (state.hasFiltered()) {
      byKey.accept(ValidationInput.tag(Kind.FILTERED, side), bytes);
    }
  }
}
