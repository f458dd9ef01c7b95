package tagjoin.join.broadcast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Bytes;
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
 * One join of a pass, in one task. It takes left rows, and hands its result to the next link or to
 * a file.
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
    this.files = new JoinFiles(task, settings, next);
  }

  /** All of the task's, in order. */
  static List<JoinOperator> chain(Task task) {
    BroadcastSettings pass = task.settings(BroadcastSettings.class);
    List<JoinOperator> links = new ArrayList<>();
    for (int i = pass.tables().size() - 1; i >= 0; i--) {
      links.add(0, new JoinOperator(task, pass.join(i), links.isEmpty() ? null : links.get(0)));
    }
    return links;
  }

  /** Loads the right table, unless that is done. */
  BlockSink open() throws IOException {
    if (left == null) {
      join = start();
      left = join.left();
    }
    return left;
  }

  @Override
  public void accept(Bytes block) throws IOException {
    open().accept(block);
  }

  /** Call it after the last left row. It gives the right rows that are known to have a partner. */
  BitSet finish() throws IOException {
    return join == null ? new BitSet() : join.finish();
  }

  /** Emits each right row that is not among {@code met} as unmatched. */
  void emitAllBut(BitSet met) throws IOException {
    Emitter emitter = new Emitter(settings.step(), files);
    int[] number = {0};
    if (met.cardinality() < settings.rightRows()) {
      settings.readRight(
          false,
          TaskCache.of(task),
          Block.rowsTo(
              right -> {
                if (!met.get(number[0]++)) {
                  emitter.unmatched(Side.RIGHT, right);
                }
              }));
    }
  }

  /** It hands on its last rows, so the next link must not have finished. */
  JoinFiles.Summary close() throws IOException {
    return files.close(join == null ? 0 : join.leftRows(), 0);
  }

  private MapSideJoin start() throws IOException {
    JoinStep step = settings.step();
    return JoinAlgorithms.of(step)
        .mapSide(
            settings,
            files,
            TaskContext.of(task, step),
            TaskCache.of(task),
            SharedTables.of(task.conf(), step.number()));
  }
}
