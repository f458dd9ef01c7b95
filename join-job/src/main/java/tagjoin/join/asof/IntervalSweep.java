package tagjoin.join.asof;

import java.io.IOException;
import java.util.function.UnaryOperator;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.formats.block.RowSpool;
import tagjoin.join.operator.Emitter;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.TaskContext;
import tagjoin.plan.JoinStep;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.plan.asof.IntervalReader;
import tagjoin.runtime.sort.KeySorter;
import tagjoin.runtime.sort.SortEntry;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.Side;

/**
 * A sweep-line as-of join over the output of an {@link IntervalSorter}. Its lists of rows spill to
 * disk, so it works for a key of any size. It visits each key's rows in order of time:
 *
 * <ol>
 *   <li>A right row is added to {@code waiting}. If the table has no column of ends, a later start
 *       first ends all earlier rows.
 *   <li>A left row first removes from {@code active} the rows that have ended.
 *   <li>It then moves the waiting rows to {@code active}. One that has already ended is unmatched,
 *       since no left row fell within it.
 *   <li>It matches every active row.
 *   <li>At the end of the key, the rows that still wait are unmatched.
 * </ol>
 *
 * <p>A join that {@link #needsOnlyExistence} keeps just the latest end in place of the active rows.
 */
final class IntervalSweep implements KeySorter.Sink {

  /** The offset of the row in a spooled entry, after its start and its end. */
  private static final int ROW = 2 * SortKey.BYTES;

  private final Emitter emitter;
  private final IntervalMatches matches;

  private final UnaryOperator<Row> toPartner;
  private final IntervalReader intervals;
  private final boolean endsAtNextStart;
  private final boolean needsEveryMatch;
  private final RowSpool waiting;
  private RowSpool active;
  private RowSpool spare;
  private final SortKey lastStart = new SortKey().setLeast();
  private final SortKey earliestEnd = new SortKey().setGreatest();
  private final SortKey latestEnd = new SortKey().setLeast();
  private final SortKey start = new SortKey();
  private final SortKey end = new SortKey();
  private final Bytes spooled = new Bytes();
  private final Row view = new Row();
  private SortEntry left = new SortEntry();
  private final BlockSink toUnused = Block.rowsTo(this::unused);
  private final BlockSink toAdmit = Block.rowsTo(this::admit);
  private final BlockSink toKeep = Block.rowsTo(this::keepIfValid);
  private final BlockSink toPair = Block.rowsTo(this::pair);

  IntervalSweep(JoinSettings settings, AsOfPlan plan, Emitter emitter, TaskContext task) {
    JoinStep step = settings.step();
    this.emitter = emitter;
    this.matches = new IntervalMatches(settings, plan, emitter);

    this.toPartner = step.rightToKeep();
    this.intervals = plan.reader(Side.RIGHT);
    this.endsAtNextStart = plan.right().endsAtNextStart();
    this.needsEveryMatch = !needsOnlyExistence(step.spec());
    this.waiting = new RowSpool(task.scratch());
    this.active = new RowSpool(task.scratch());
    this.spare = new RowSpool(task.scratch());
  }

  /**
   * Whether it is enough to know that some right row is valid, as in a semi join that allows
   * overlaps. The sweep answers that in one step, while a table search would visit every valid row.
   */
  public static boolean needsOnlyExistence(JoinSpec join) {
    return join.allowsOverlaps() && !join.type().writesPairs();
  }

  @Override
  public void accept(SortEntry entry) throws IOException {
    if (entry.kind() == IntervalSorter.LEFT) {
      left = entry;
      match();
      return;
    }
    if (endsAtNextStart && lastStart.isBefore(entry.point())) {
      endAll();
    }
    lastStart.set(entry.point());
    if (entry.kind() != IntervalSorter.FILTERED && intervals.read(entry.row())) {
      spooled.clear();
      intervals.start().addTo(spooled);
      intervals.end().addTo(spooled);
      entry.row().copyTo(spooled);
      waiting.add(view.view(spooled, entry.row().origin()));
    }
  }

  private void match() throws IOException {
    if (!left.point().isBefore(earliestEnd)) {
      RowSpool old = active;
      active = spare;
      spare = old;
      earliestEnd.setGreatest();
      old.replay(toKeep);
      old.clear();
    }
    if (!waiting.isEmpty()) {
      waiting.replay(toAdmit);
      waiting.clear();
    }
    if (needsEveryMatch) {
      active.replay(toPair);
      matches.end(left.key(), left.row());
    } else if (left.point().isBefore(latestEnd)) {
      emitter.matched(left.row());
    } else {
      emitter.unmatched(Side.LEFT, left.row());
    }
  }

  private void admit(Row stored) throws IOException {
    if (!left.point().isBefore(endOf(stored))) {
      unused(stored);
    } else if (needsEveryMatch) {
      keepIfValid(stored);
    } else if (latestEnd.isBefore(end)) {
      latestEnd.set(end);
    }
  }

  private void keepIfValid(Row stored) throws IOException {
    if (left.point().isBefore(endOf(stored))) {
      active.add(stored);
      earliestEnd.set(end.isBefore(earliestEnd) ? end : earliestEnd);
    }
  }

  private void pair(Row stored) throws IOException {
    matches.add(
        left.key(),
        left.row(),
        start.read(stored.bytes(), stored.start()),
        endOf(stored),
        toPartner.apply(rowOf(stored)));
  }

  private void unused(Row stored) throws IOException {
    emitter.unmatched(Side.RIGHT, rowOf(stored));
  }

  private SortKey endOf(Row stored) {
    return end.read(stored.bytes(), stored.start() + SortKey.BYTES);
  }

  private Row rowOf(Row stored) {
    return view.view(stored.bytes(), stored.start() + ROW, stored.end(), stored.origin());
  }

  private void endAll() throws IOException {
    waiting.replay(toUnused);
    waiting.clear();
    active.clear();
    earliestEnd.setGreatest();
    latestEnd.setLeast();
  }

  @Override
  public void endKey(Row key) throws IOException {
    endAll();
    lastStart.setLeast();
  }
}
