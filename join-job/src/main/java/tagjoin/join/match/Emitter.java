package tagjoin.join.match;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tagjoin.core.format.BlockWriter;
import tagjoin.core.format.PartFormat;
import tagjoin.core.job.JoinType;
import tagjoin.core.job.PartSettings;
import tagjoin.core.job.Side;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.row.Row;
import tagjoin.core.row.RowWriter;

/** The rules of emission: what a {@link JoinType} writes for each fate of a row. */
public final class Emitter {
  private static final int ROWS_PER_HEARTBEAT = 1 << 12;

  /** What one task of a join tells the driver. */
  public record Summary(long rowsIn, long rowsOut) {}

  private final Task task;
  private final JoinStep step;
  private final JoinType type;
  private final long bufferMemory;
  private final ResultRows result;
  private final BlockWriter unmatchedLeft;
  private final BlockWriter unmatchedRight;
  private final Row right = new Row();
  private @Nullable RowWriter output;
  private long rowsOut;

  public Emitter(Task task, JoinStep step, long bufferMemory) {
    this.task = task;
    this.step = step;
    this.type = step.type();
    this.bufferMemory = bufferMemory;
    this.result = new ResultRows(step);
    this.unmatchedLeft = task.blocks(unmatchedFolder(step, Side.LEFT));
    this.unmatchedRight = task.blocks(unmatchedFolder(step, Side.RIGHT));
  }

  public static String outputFolder(JoinStep step) {
    return "step-" + step.number() + "/output";
  }

  public static String unmatchedFolder(JoinStep step, Side side) {
    return "step-" + step.number() + "/unmatched-" + side;
  }

  /**
   * A left row has met the right rows of {@code entry}; for the first time, or in a later pass
   * again.
   */
  void matched(Row left, RightTable table, int entry, boolean firstTime) throws IOException {
    if (type.writesPairs()) {
      result.startWith(left);
      for (int at = table.firstRow(entry); RightTable.isRow(at); at = table.nextRow(at)) {
        write(result.with(table.share(at, right)));
      }
    } else if (firstTime && type.writesMatchedLeftOnce()) {
      write(result.alone(Side.LEFT, left));
    }
  }

  /** Every unmatched row is set aside for validation, whether or not the result keeps it. */
  public void unmatched(Side side, Row row) throws IOException {
    side.pick(unmatchedLeft, unmatchedRight).accept(row);
    if (type.keepsUnmatched(side)) {
      write(result.alone(side, row));
    }
  }

  public Summary close(long rowsIn) throws IOException {
    unmatchedLeft.close();
    unmatchedRight.close();
    if (output != null) {
      output.close();
    }
    return new Summary(rowsIn, rowsOut);
  }

  private void write(Row row) throws IOException {
    if (output == null) {
      output = open();
    }
    output.accept(row);
    if (++rowsOut % ROWS_PER_HEARTBEAT == 0) {
      task.heartbeat();
    }
  }

  private RowWriter open() throws IOException {
    PartSettings parts = step.parts();
    if (parts == null) {
      return task.blocks(outputFolder(step));
    }
    PartFormat format = PartFormat.of(parts, step.columns(), task.conf());
    return format.create(
        task.files().create(outputFolder(step) + "/" + format.partName(task.number())),
        bufferMemory);
  }
}
