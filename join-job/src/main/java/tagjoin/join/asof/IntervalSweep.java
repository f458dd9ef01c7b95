package tagjoin.join.asof;

import java.io.IOException;
import java.util.function.UnaryOperator;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Bytes;
import tagjoin.data.row.Row;
import tagjoin.data.type.SortKey;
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
 * Joins what a {@link IntervalSorter} has sorted, by walking along each key with the right rows
 * that hold. A right row waits until the next left row: if it has ended by then, none needs it.
 */
public final class IntervalSweep implements KeySorter.Sink {

  /** A spooled right row follows its start and its end. */
  private static final int ROW = 2 * SortKey.BYTES;

  private final Emitter emitter;
  private final IntervalMatches holders;

  private final UnaryOperator<Row> toPartner;
  private final IntervalReader rightSpans;
  private final boolean endsAtNextStart;
  private final boolean needsEveryHolder;
  private final RowSpool waiting;
  private RowSpool holding;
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
  private final BlockSink toKeep = Block.rowsTo(this::keepIfItHolds);
  private final BlockSink toPair = Block.rowsTo(this::pair);

  IntervalSweep(JoinSettings settings, AsOfPlan plan, Emitter emitter, TaskContext task) {
    JoinStep step = settings.step();
    this.emitter = emitter;
    this.holders = new IntervalMatches(settings, plan, emitter);

    this.toPartner = step.rightToKeep();
    this.rightSpans = plan.reader(Side.RIGHT);
    this.endsAtNextStart = plan.right().endsAtNextStart();
    this.needsEveryHolder = !sparesVisits(step.spec());
    this.waiting = new RowSpool(task.scratch());
    this.holding = new RowSpool(task.scratch());
    this.spare = new RowSpool(task.scratch());
  }

  /**
   * Whether it is enough to know that some row holds. A search would visit each, however many do.
   */
  public static boolean sparesVisits(JoinSpec join) {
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
    if (entry.kind() != IntervalSorter.FILTERED && rightSpans.read(entry.row())) {
      spooled.clear();
      rightSpans.start().addTo(spooled);
      rightSpans.end().addTo(spooled);
      entry.row().copyTo(spooled);
      waiting.add(view.view(spooled, entry.row().origin()));
    }
  }

  private void match() throws IOException {
    if (!left.point().isBefore(earliestEnd)) {
      RowSpool old = holding;
      holding = spare;
      spare = old;
      earliestEnd.setGreatest();
      old.replay(toKeep);
      old.clear();
    }
    if (!waiting.isEmpty()) {
      waiting.replay(toAdmit);
      waiting.clear();
    }
    if (needsEveryHolder) {
      holding.replay(toPair);
      holders.end(left.key(), left.row());
    } else if (left.point().isBefore(latestEnd)) {
      emitter.matched(left.row());
    } else {
      emitter.unmatched(Side.LEFT, left.row());
    }
  }

  private void admit(Row stored) throws IOException {
    if (!left.point().isBefore(endOf(stored))) {
      unused(stored);
    } else if (needsEveryHolder) {
      keepIfItHolds(stored);
    } else if (latestEnd.isBefore(end)) {
      latestEnd.set(end);
    }
  }

  private void keepIfItHolds(Row stored) throws IOException {
    if (left.point().isBefore(endOf(stored))) {
      holding.add(stored);
      earliestEnd.set(end.isBefore(earliestEnd) ? end : earliestEnd);
    }
  }

  private void pair(Row stored) throws IOException {
    holders.add(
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
    holding.clear();
    earliestEnd.setGreatest();
    latestEnd.setLeast();
  }

  @Override
  public void endKey(Row key) throws IOException {
    endAll();
    lastStart.setLeast();
  }
}
