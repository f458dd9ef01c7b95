package tagjoin.join.operator;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tagjoin.data.column.ColumnWriter;
import tagjoin.data.column.ColumnWriter.PassThrough;
import tagjoin.data.row.BlockBuilder;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.ResultWriter;
import tagjoin.data.row.Row;
import tagjoin.formats.output.PartFormats;
import tagjoin.formats.part.PartFormat;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.Resources;
import tagjoin.runtime.task.Heartbeat;
import tagjoin.runtime.task.Task;
import tagjoin.spec.PartSettings;

/**
 * One task's rows of a join's result. It counts them, and opens a part only once there is a row for
 * it.
 */
final class ResultParts implements ColumnWriter {

  private final Task task;
  private final JoinStep step;
  private final int number;
  private final long bufferMemory;
  private @Nullable ResultWriter part;
  private @Nullable PassThrough passThrough;
  private long passingBytes;
  private long room = Long.MAX_VALUE;
  private int parts;
  private long rows;

  /**
   * Creates the writer. If another join follows in this task, {@code next} takes the rows instead
   * of a file.
   */
  ResultParts(Task task, JoinStep step, Resources resources, int number, @Nullable BlockSink next) {
    this.task = task;
    this.step = step;
    this.number = number;
    this.bufferMemory = resources.bufferMemory();
    this.part = next == null ? null : new BlockBuilder(next);
  }

  long rows() {
    return rows;
  }

  @Override
  public void accept(Row row) throws IOException {
    part().accept(row);
    count(row.length());
  }

  @Override
  public void accept(Row first, Row second) throws IOException {
    part().accept(first, second);
    count(first.length() + second.length());
  }

  @Override
  public void takeFrom(@Nullable PassThrough columns) throws IOException {
    passThrough = columns;
    passingBytes = columns == null ? 0 : columns.batch().bytes() / columns.batch().rows();
    if (part instanceof ColumnWriter columnar) {
      columnar.takeFrom(columns);
    }
  }

  private ResultWriter part() throws IOException {
    if (part == null) {
      part = open();
      takeFrom(passThrough);
    }
    return part;
  }

  private void count(int bytes) throws IOException {
    room -= bytes + passingBytes;
    if (room < 0) {
      close();
    }
    if (++rows % Heartbeat.STEPS == 0) {
      task.heartbeat();
    }
  }

  private ResultWriter open() throws IOException {
    PartSettings settings = step.parts();
    String folder = JoinFiles.outputFolder(step);
    if (settings == null) {
      return task.blocks(folder, number);
    }
    PartFormat format = PartFormats.of(settings, step.columns(), task.conf());
    room = format.mostBytes(bufferMemory);
    return format.create(
        task.files().createForOutput(folder + "/" + PartFormat.heldName(number, parts++)),
        bufferMemory);
  }

  @Override
  public void close() throws IOException {
    if (part != null) {
      part.close();
      part = null;
    }
  }
}
