package tagjoin.join.asof;

import java.io.IOException;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IORunnable;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.RowSink;
import tagjoin.join.operator.Emitter;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.JoinSinks;
import tagjoin.join.operator.ReduceSideJoin;
import tagjoin.join.operator.TaskContext;
import tagjoin.plan.JoinStep;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.spec.Side;

/**
 * The as-of join of one group after another: all its right rows, then its left rows. Right rows
 * that fit are searched in an {@link IntervalTable} as the left ones stream by. If they do not,
 * both sides are sorted on disk for an {@link IntervalSweep}.
 */
final class IntervalGroupJoin implements ReduceSideJoin {
  private final Emitter emitter;
  private final IntervalSorter sorter;
  private final IntervalTable table;
  private final IntervalProbe probe;
  private final IntervalSweep sweep;
  private final long tableBytes;
  private final IORunnable heartbeat;
  private boolean hasLeftRows;
  private boolean inTable;
  private long rowsIn;

  public IntervalGroupJoin(
      JoinSettings settings, AsOfPlan plan, JoinSinks sinks, TaskContext task) {
    JoinStep step = settings.step();
    this.heartbeat = task.heartbeat();
    this.emitter = new Emitter(step, sinks);
    this.sorter = new IntervalSorter(settings, plan, task);
    this.table = new IntervalTable(plan, UnaryOperator.identity());
    this.probe = new IntervalProbe(settings, plan, table, step.rightToKeep(), sinks);
    this.sweep = new IntervalSweep(settings, plan, emitter, task);
    this.tableBytes =
        IntervalSweep.needsOnlyExistence(step.spec()) ? 0 : settings.resources().rowMemory() / 2;
  }

  @Override
  public BlockSink right(boolean filtered) {
    RowSink unplaced = filtered ? row -> {} : row -> emitter.unmatched(Side.RIGHT, row);
    return counted(sorter.rowsOf(Side.RIGHT, filtered, unplaced));
  }

  @Override
  public BlockSink left() {
    BlockSink probed = probe.left();
    BlockSink sorted =
        counted(sorter.rowsOf(Side.LEFT, false, row -> emitter.unmatched(Side.LEFT, row)));
    return block -> {
      if (!hasLeftRows) {
        hasLeftRows = true;
        inTable = sorter.fitsIn(tableBytes);
        if (inTable) {
          sorter.drainTo(table);
        }
      }
      heartbeat.run();
      (inTable ? probed : sorted).accept(block);
    };
  }

  private BlockSink counted(RowSink rows) {
    BlockSink each =
        Block.rowsTo(
            row -> {
              rowsIn++;
              rows.accept(row);
            });
    return block -> {
      heartbeat.run();
      each.accept(block);
    };
  }

  @Override
  public void endGroup() throws IOException {
    if (inTable) {
      table.drainUnmatched(probe.finish(), row -> emitter.unmatched(Side.RIGHT, row));
    } else {
      sorter.drainTo(sweep);
    }
    hasLeftRows = false;
    inTable = false;
  }

  @Override
  public long rowsIn() {
    return rowsIn + probe.leftRows();
  }

  @Override
  public long spilledRows() {
    return sorter.spilled();
  }
}
