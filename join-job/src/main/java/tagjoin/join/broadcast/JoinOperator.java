package tagjoin.join.broadcast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.column.BatchRows;
import tagjoin.data.column.BatchSink;
import tagjoin.data.column.ColumnWriter.PassThrough;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.join.algorithm.JoinAlgorithms;
import tagjoin.join.operator.Emitter;
import tagjoin.join.operator.JoinFiles;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.MapSideJoin;
import tagjoin.join.operator.TaskContext;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.local.SharedTables;
import tagjoin.runtime.task.Task;
import tagjoin.runtime.task.TaskCache;
import tagjoin.spec.Side;

/**
 * One of the fused joins in one task. It takes left rows, and sends its result to the next operator
 * or to a file.
 */
final class JoinOperator implements BlockSink {
  private final Task task;
  private final JoinSettings settings;
  private final JoinFiles files;
  private @Nullable MapSideJoin join;
  private @Nullable BlockSink left;

  private JoinOperator(Task task, JoinSettings settings, @Nullable JoinOperator next) {
    this.task = task;
    this.settings = settings;
    this.files = new JoinFiles(task, settings.step(), settings.resources(), task.number(), next);
  }

  /** Creates the task's operators in order, each connected to the next. */
  static List<JoinOperator> chain(Task task) {
    BroadcastSettings fused = task.settings(BroadcastSettings.class);
    List<JoinOperator> operators = new ArrayList<>();
    for (int i = fused.tables().size() - 1; i >= 0; i--) {
      operators.add(
          0, new JoinOperator(task, fused.join(i), operators.isEmpty() ? null : operators.get(0)));
    }
    return operators;
  }

  /** Loads the right table, unless that is done. */
  BlockSink open() throws IOException {
    if (left == null) {
      JoinStep step = settings.step();
      SharedTables.Table shared = SharedTables.of(task.conf(), step.number());
      join =
          JoinAlgorithms.of(step)
              .mapSide(settings, files, TaskContext.of(task, step), TaskCache.of(task), shared);
      left = join.left();
    }
    return left;
  }

  @Override
  public void accept(Bytes block) throws IOException {
    open().accept(block);
  }

  /**
   * Returns a sink for left rows that are in place. The join gets rows with only the columns that
   * it reads. Each one's origin tells the files where in the batch to find the rest.
   */
  BatchSink batches() {
    int[] sources = settings.step().passThroughSources();
    BatchRows narrow = new BatchRows(this, settings.step().passThroughColumns());
    return batch -> {
      files.takeFrom(new PassThrough(batch, sources));
      narrow.accept(batch);
      files.takeFrom(null);
    };
  }

  /** Returns the right rows that are known to have a match. Call it after the last left row. */
  BitSet finish() throws IOException {
    return join == null ? new BitSet() : join.finish();
  }

  /** Emits each right row that is not among {@code matched} as unmatched. */
  void emitAllBut(BitSet matched) throws IOException {
    Emitter emitter = new Emitter(settings.step(), files);
    int[] number = {0};
    if (matched.cardinality() < settings.rightRows()) {
      settings.readRight(
          false,
          TaskCache.of(task),
          Block.rowsTo(
              right -> {
                if (!matched.get(number[0]++)) {
                  emitter.unmatched(Side.RIGHT, right);
                }
              }));
    }
  }

  /** Closes the files. This flushes rows to the next operator, which must not have finished yet. */
  JoinFiles.Summary close() throws IOException {
    return files.close(join == null ? 0 : join.leftRows(), 0);
  }
}
