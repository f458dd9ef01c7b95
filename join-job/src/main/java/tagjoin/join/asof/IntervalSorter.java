package tagjoin.join.asof;

import java.io.IOException;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.RowSink;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.TaskContext;
import tagjoin.plan.JoinStep;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.plan.asof.IntervalReader;
import tagjoin.runtime.sort.KeySorter;
import tagjoin.spec.Side;

/**
 * Sorts the rows of an as-of join by key and time.
 *
 * <p>Ties are broken by the entry's kind: {@link #FILTERED}, then a right row's number in the order
 * of arrival, then {@link #LEFT}. So a right row comes before a left row whose time is its start.
 */
final class IntervalSorter {
  static final int FILTERED = -1;
  static final int LEFT = Integer.MAX_VALUE;

  private final JoinStep step;
  private final AsOfPlan plan;
  private final KeySorter sorter;
  private int rightRows;

  IntervalSorter(JoinSettings settings, AsOfPlan plan, TaskContext task) {
    this.step = settings.step();
    this.plan = plan;
    this.sorter = new KeySorter(task.scratch(), settings.resources().rowMemory(), task.heartbeat());
  }

  /**
   * Returns a sink that adds rows of one side. A row whose key or time is null goes to {@code
   * unplaced}.
   */
  RowSink rowsOf(Side side, boolean filtered, RowSink unplaced) {
    KeyReader keys = step.input(side).keyReader();
    IntervalReader intervals = plan.reader(side);
    return row -> {
      int kind = side == Side.LEFT ? LEFT : filtered ? FILTERED : rightRows++;
      if (keys.read(row) == KeyReader.Status.PRESENT && intervals.read(row)) {
        sorter.add(keys.key(), intervals.start(), kind, row);
      } else {
        unplaced.accept(row);
      }
    };
  }

  boolean fitsIn(long bytes) {
    return sorter.fitsIn(bytes);
  }

  long spilled() {
    return sorter.spilled();
  }

  void drainTo(KeySorter.Sink sink) throws IOException {
    rightRows = 0;
    sorter.drainTo(sink);
  }
}
