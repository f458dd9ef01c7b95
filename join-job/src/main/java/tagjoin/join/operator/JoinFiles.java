package tagjoin.join.operator;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.column.ColumnBatch;
import tagjoin.data.column.ColumnWriter;
import tagjoin.data.column.ColumnWriter.PassThrough;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.ResultWriter;
import tagjoin.data.row.Row;
import tagjoin.formats.block.BlockWriter;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.Resources;
import tagjoin.runtime.task.Task;
import tagjoin.spec.Side;

/** The files of one task of a join: its part of the result, and the rows that it sets aside. */
public final class JoinFiles implements JoinSinks {

  /** What a task tells the driver of each of its joins. {@code spilled} rows waited on disk. */
  public record Summary(
      long rowsIn, long spilled, long rowsOut, long unmatchedLeft, long unmatchedRight) {}

  private final ResultParts result;
  private final BlockWriter unmatchedLeft;
  private final BlockWriter unmatchedRight;
  private final BlockWriter pairs;
  private final Bytes fields = new Bytes();
  private final Row whole = new Row();
  private @Nullable ColumnBatch batch;

  /**
   * Opens the files, which have the number {@code part}. If another join follows in this task,
   * {@code next} takes the result instead.
   */
  public JoinFiles(
      Task task, JoinStep step, Resources resources, int part, @Nullable BlockSink next) {
    this.result = new ResultParts(task, step, resources, part, next);
    this.unmatchedLeft = task.blocks(unmatchedFolder(step, Side.LEFT), part);
    this.unmatchedRight = task.blocks(unmatchedFolder(step, Side.RIGHT), part);
    this.pairs = task.blocks(pairsFolder(step), part);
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
  public ResultWriter result() {
    return result;
  }

  /** See {@link ColumnWriter#takeFrom}. */
  public void takeFrom(@Nullable PassThrough columns) throws IOException {
    batch = columns == null ? null : columns.batch();
    result.takeFrom(columns);
  }

  @Override
  public Row whole(Row left) {
    return batch == null ? left : batch.row(batch.indexOf(left), fields, whole);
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
    result.close();
    return new Summary(rowsIn, spilled, result.rows(), unmatchedLeft.rows(), unmatchedRight.rows());
  }
}
