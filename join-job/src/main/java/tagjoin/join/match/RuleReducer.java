package tagjoin.join.match;

import java.io.IOException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.BlockSink;
import tagjoin.formats.block.BlockWriter;
import tagjoin.join.operator.JoinFiles;
import tagjoin.join.operator.TaskContext;
import tagjoin.plan.RuleStep;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.Task;
import tagjoin.runtime.task.TaskCache;
import tagjoin.spec.Side;

/** The reduce side of one rule. A group is a bucket. */
public final class RuleReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) throws IOException {
    RuleJobs.Settings settings = task.settings(RuleJobs.Settings.class);
    RuleStep step = settings.step();
    JoinFiles files =
        new JoinFiles(
            task, step.join(), settings.resources(), settings.firstPart() + task.number(), null);
    BlockWriter restOfLeft = task.blocks(settings.folderOfRest(Side.LEFT));
    BlockWriter restOfRight = task.blocks(settings.folderOfRest(Side.RIGHT));
    RuleJoin join =
        new RuleJoin(
            step,
            step.listedMatches(TaskCache.all(task, settings.listed())),
            new RuleOutput(step, files, restOfLeft, restOfRight, task::heartbeat),
            TaskContext.of(task, step.join()),
            settings.resources().rowMemory());
    BlockSink left = join.rowsOf(Side.LEFT);
    BlockSink right = join.rowsOf(Side.RIGHT);
    return new Worker() {
      @Override
      public void accept(int tag, Bytes block) throws IOException {
        (tag == RuleMapper.LEFT_TAG ? left : right).accept(block);
      }

      @Override
      public void endGroup() throws IOException {
        join.endBucket();
      }

      @Override
      public RuleJobs.Summary finish() throws IOException {
        restOfLeft.close();
        restOfRight.close();
        return new RuleJobs.Summary(
            files.close(join.rowsIn(), join.spilledRows()), restOfLeft.rows(), restOfRight.rows());
      }
    };
  }
}
