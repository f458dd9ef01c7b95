package tagjoin.join.shuffle;

import java.io.IOException;
import java.util.List;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.BlockSink;
import tagjoin.join.algorithm.JoinAlgorithms;
import tagjoin.join.operator.JoinFiles;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.ReduceSideJoin;
import tagjoin.join.operator.TaskContext;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.Task;

/**
 * The reduce side of {@code repartition}, where a group is one key, and {@code bucketed}, where it
 * is many.
 */
public final class JoinReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) {
    JoinSettings settings = task.settings(JoinSettings.class);
    JoinFiles files =
        new JoinFiles(task, settings.step(), settings.resources(), task.number(), null);
    ReduceSideJoin join =
        JoinAlgorithms.of(settings.step())
            .reduceSide(settings, files, TaskContext.of(task, settings.step()));
    BlockSink left = join.left();
    BlockSink right = join.right(false);
    BlockSink filtered = join.right(true);
    return new Worker() {
      @Override
      public void accept(int tag, Bytes block) throws IOException {
        (tag == Router.LEFT_TAG ? left : tag == Router.RIGHT_TAG ? right : filtered).accept(block);
      }

      @Override
      public void endGroup() throws IOException {
        join.endGroup();
      }

      @Override
      public List<JoinFiles.Summary> finish() throws IOException {
        return List.of(files.close(join.rowsIn(), join.spilledRows()));
      }
    };
  }
}
