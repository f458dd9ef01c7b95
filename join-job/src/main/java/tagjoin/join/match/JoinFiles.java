package tagjoin.join.match;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tagjoin.core.format.BlockWriter;
import tagjoin.core.format.PartFormat;
import tagjoin.core.job.PartSettings;
import tagjoin.core.job.Side;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.output.PartFormats;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.row.BlockBuilder;
import tagjoin.core.row.BlockSink;
import tagjoin.core.row.Row;
import tagjoin.core.row.RowWriter;

/** The files of one task of a join: its part of the result, and the rows that it sets aside. */
public final class JoinFiles implements JoinSinks {
  private static final int ROWS_PER_HEARTBEAT = 1 << 12;

  /**
   * What a task tells the driver of each of its joins. {@code spilled} right rows waited for a
   * later pass.
   */
  public record Summary(long rowsIn, long spilled, long rowsOut) {}

  private final Task task;
  private final JoinStep step;
  private final long bufferMemory;
  private final BlockWriter unmatchedLeft;
  private final BlockWriter unmatchedRight;
  private final BlockWriter pairs;
  private @Nullable RowWriter output;
  private long room = Long.MAX_VALUE;
  private int parts;
  private long rowsOut;

  /** {@code next} takes the result in place of a file, if another join follows in this task. */
  public JoinFiles(Task task, JoinSettings settings, @Nullable BlockSink next) {
    this.output = next == null ? null : new BlockBuilder(next);
    this.task = task;
    this.step = settings.step();
    this.bufferMemory = settings.resources().bufferMemory();
    this.unmatchedLeft = task.blocks(unmatchedFolder(step, Side.LEFT));
    this.unmatchedRight = task.blocks(unmatchedFolder(step, Side.RIGHT));
    this.pairs = task.blocks(pairsFolder(step));
  }

  public static String outputFolder(JoinStep step) {
    return "step-" + step.number() + "/output";
  }

  public static String unmatchedFolder(JoinStep step, Side side) {
    return "step-" + step.number() + "/unmatched-" + side;
  }

  public static String pairsFolder(JoinStep step) {
    return "step-" + step.number() + "/pairs";
  }

  @Override
  public void result(Row row) throws IOException {
    if (output == null) {
      output = open();
    }
    output.accept(row);
    room -= row.length();
    if (room < 0) {
      output.close();
      output = null;
    }
    if (++rowsOut % ROWS_PER_HEARTBEAT == 0) {
      task.heartbeat();
    }
  }

  @Override
  public void setAside(Side side, Row row) throws IOException {
    side.pick(unmatchedLeft, unmatchedRight).accept(row);
  }

  @Override
  public void setAsidePair(Row pair) throws IOException {
    pairs.accept(pair);
  }

  public Summary close(long rowsIn, long spilled) throws IOException {
    unmatchedLeft.close();
    unmatchedRight.close();
    pairs.close();
    if (output != null) {
      output.close();
    }
    return new Summary(rowsIn, spilled, rowsOut);
  }

  private RowWriter open() throws IOException {
    PartSettings settings = step.parts();
    if (settings == null) {
      return task.blocks(outputFolder(step));
    }
    PartFormat format = PartFormats.of(settings, step.columns(), task.conf());
    room = format.mostBytes(bufferMemory);
    return format.create(
        task.files().create(outputFolder(step) + "/" + PartFormat.heldName(task.number(), parts++)),
        bufferMemory);
  }
}
