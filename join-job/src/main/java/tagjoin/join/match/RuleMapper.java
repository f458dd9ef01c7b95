package tagjoin.join.match;

import java.io.IOException;
import java.util.List;
import tagjoin.data.row.Block;
import tagjoin.join.operator.SideFile;
import tagjoin.plan.match.ListedMatches;
import tagjoin.plan.match.RuleReader;
import tagjoin.runtime.shuffle.BucketWriter;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.sort.KeyedRow;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.Task;
import tagjoin.runtime.task.TaskCache;

/** Sends each row to the bucket of its key under a group of rules. Its tag is its side. */
public final class RuleMapper extends ItemMapper<SideFile> {
  static final int LEFT_TAG = 0;
  private static final int RIGHT_TAG = 1;

  public RuleMapper() {
    super(SideFile.class);
  }

  @Override
  protected Worker<SideFile> start(Task task, Shuffle shuffle) throws IOException {
    RuleJobs.Settings settings = task.settings(RuleJobs.Settings.class);
    ListedMatches listed =
        settings.group().firstStep().listedMatches(TaskCache.all(task, settings.listed()));
    BucketWriter buckets =
        new BucketWriter(shuffle, settings.buckets(), settings.resources().bufferMemory());
    return new Worker<>() {
      @Override
      public void accept(SideFile file) throws IOException {
        RuleReader keys = settings.group().reader(file.side(), listed);
        buckets.useTag(file.side().pick(LEFT_TAG, RIGHT_TAG));
        task.readBlocks(
            file.rows(), Block.rowsTo(KeyedRow.sender(keys, buckets, 0, settings.buckets())));
      }

      @Override
      public Object finish() throws IOException {
        buckets.flush();
        return List.of();
      }
    };
  }
}
