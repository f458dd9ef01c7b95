package tagjoin.join.shuffle;

import java.io.IOException;
import java.util.List;
import tagjoin.data.row.Block;
import tagjoin.join.operator.JoinFiles;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.SideFile;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.Task;

/** The map side of {@code repartition} and {@code bucketed}. */
public final class JoinMapper extends ItemMapper<SideFile> {
  public JoinMapper() {
    super(SideFile.class);
  }

  @Override
  protected Worker<SideFile> start(Task task, Shuffle shuffle) {
    Router router = new Router(task.settings(JoinSettings.class), shuffle);
    return new Worker<>() {
      @Override
      public void accept(SideFile file) throws IOException {
        task.readBlocks(file.rows(), Block.rowsTo(router.rowsOf(file.side(), file.filtered())));
      }

      @Override
      public List<JoinFiles.Summary> finish() throws IOException {
        router.flush();
        return List.of(new JoinFiles.Summary(0, 0, 0, 0, 0));
      }
    };
  }
}
