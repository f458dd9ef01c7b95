package tagjoin.join.broadcast;

import java.io.IOException;
import java.util.function.UnaryOperator;
import tagjoin.core.mapreduce.ItemMapper;
import tagjoin.core.mapreduce.Shuffle;
import tagjoin.core.mapreduce.TaggedKey;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.mapreduce.TaskCache;
import tagjoin.core.row.BlockSink;
import tagjoin.core.row.Bytes;
import tagjoin.join.asof.SpanProbe;
import tagjoin.join.asof.SpanTable;
import tagjoin.join.match.BroadcastJoin;
import tagjoin.join.match.BroadcastTable;
import tagjoin.join.match.JoinFiles;
import tagjoin.join.match.JoinSettings;
import tagjoin.join.match.MapSideJoin;
import tagjoin.join.match.SideFile;
import tagjoin.join.match.Surroundings;

/**
 * The map side of {@code broadcast}. It shuffles only one bit for each right row: whether it was
 * met.
 */
public final class BroadcastMapper extends ItemMapper<SideFile> {
  public BroadcastMapper() {
    super(SideFile.class);
  }

  /** Every task reads the right rows in this order, which is what numbers them. */
  static void readRight(Task task, JoinSettings settings, boolean filtered, BlockSink blocks)
      throws IOException {
    for (int i = 0; i < settings.rightFiles().size(); i++) {
      SideFile file = settings.rightFiles().get(i);
      if (file.filtered() == filtered) {
        task.readBlocks(TaskCache.find(task, i, file.file()), file.bytes(), blocks);
      }
    }
  }

  @Override
  protected Worker<SideFile> start(Task task, Shuffle shuffle) throws IOException {
    JoinSettings settings = task.settings(JoinSettings.class);
    JoinFiles files = new JoinFiles(task, settings);
    MapSideJoin join = joinFor(task, settings, files);
    BlockSink left = join.left();
    return new Worker<>() {

      @Override
      public void accept(SideFile file) throws IOException {
        task.readBlocks(file.file(), file.bytes(), left);
      }

      @Override
      public JoinFiles.Summary finish() throws IOException {
        Bytes met = new Bytes();
        met.add(join.finish().toByteArray());
        shuffle.send(new TaggedKey(), met);
        return files.close(join.leftRows(), 0);
      }
    };
  }

  private static MapSideJoin joinFor(Task task, JoinSettings settings, JoinFiles files)
      throws IOException {
    Surroundings around = Surroundings.of(task);
    SpanTable.Source right = (filtered, blocks) -> readRight(task, settings, filtered, blocks);
    if (settings.step().isAsOf()) {
      return new SpanProbe(
          settings,
          SharedTable.of(
              task.jobId(), SpanTable.class, () -> SpanTable.whole(settings, right, around)),
          UnaryOperator.identity(),
          files);
    }
    BroadcastTable table =
        SharedTable.of(
            task.jobId(),
            BroadcastTable.class,
            () -> new BroadcastTable(settings, blocks -> right.readInto(false, blocks)));
    return new BroadcastJoin(settings, table, files, around);
  }
}
