package tagjoin.join.asof;

import java.io.IOException;
import java.util.function.UnaryOperator;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.RowSink;
import tagjoin.join.operator.Emitter;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.JoinSinks;
import tagjoin.join.operator.Surroundings;
import tagjoin.plan.JoinStep;
import tagjoin.spec.Side;

/**
 * The as-of join of one group after another: all its right rows, then its left rows. Right rows
 * that fit are searched in a {@link SpanTable} as the left ones stream by. If they do not, both
 * sides are sorted on disk for a {@link SpanSweep}.
 */
public final class SpanGroupJoin {
  private final Emitter emitter;
  private final SpanSorter sorter;
  private final SpanTable table;
  private final SpanProbe probe;
  private final SpanSweep sweep;
  private final long tableBytes;
  private boolean hasLeftRows;
  private boolean inTable;
  private long rowsIn;

  public SpanGroupJoin(JoinSettings settings, JoinSinks sinks, Surroundings task) {
    JoinStep step = settings.step();
    this.emitter = new Emitter(step, sinks);
    this.sorter = new SpanSorter(settings, task);
    this.table = new SpanTable(step, UnaryOperator.identity());
    this.probe = new SpanProbe(settings, table, step.partner(), sinks);
    this.sweep = new SpanSweep(settings, emitter, task);
    this.tableBytes =
        SpanSweep.sparesVisits(step.spec()) ? 0 : settings.resources().rowMemory() / 2;
  }

  public BlockSink right(boolean filtered) {
    return counted(
        sorter.rowsOf(
            Side.RIGHT,
            filtered,
            filtered ? row -> {} : row -> emitter.unmatched(Side.RIGHT, row)));
  }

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
      (inTable ? probed : sorted).accept(block);
    };
  }

  private BlockSink counted(RowSink rows) {
    return Block.rowsTo(
        row -> {
          rowsIn++;
          rows.accept(row);
        });
  }

  public void endGroup() throws IOException {
    if (inTable) {
      table.drainUnmet(probe.finish(), row -> emitter.unmatched(Side.RIGHT, row));
    } else {
      sorter.drainTo(sweep);
    }
    hasLeftRows = false;
    inTable = false;
  }

  public long rowsIn() {
    return rowsIn + probe.leftRows();
  }

  public long spilledRows() {
    return sorter.spilled();
  }
}
