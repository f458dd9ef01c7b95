package tagjoin.join.match;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.BlockSink;
import tagjoin.formats.block.BlockWriter;
import tagjoin.join.operator.JoinFiles;
import tagjoin.plan.RuleStep;
import tagjoin.plan.match.ListedMatches;
import tagjoin.runtime.sort.SortedSides;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.Task;
import tagjoin.runtime.task.TaskCache;
import tagjoin.spec.Side;

/**
 * The reduce side of one rule. A group is a bucket, whose keys go to the class for the rule's kind.
 */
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
    ListedMatches listed = step.listedMatches(TaskCache.all(task, settings.listed()));
    RuleOutput out = new RuleOutput(step, files, restOfLeft, restOfRight, task::heartbeat);
    Path scratch = task.scratch();
    long memory = settings.resources().rowMemory();
    SortedSides.Sink keys =
        step.rule()
            .<SortedSides.Sink>byKind(
                pairs -> new SolePairs(pairs, step.origins(), out, scratch, memory),
                sums -> new WholeSums(sums, out),
                rule -> new NamedRows(requireNonNull(listed), out));
    SortedSides sorted =
        new SortedSides(
            step.rule().points(), step.origins(), keys, scratch, memory, task::heartbeat);
    BlockSink left = sorted.rowsOf(Side.LEFT, out.leftOver(Side.LEFT));
    BlockSink right = sorted.rowsOf(Side.RIGHT, out.leftOver(Side.RIGHT));
    return new Worker() {
      @Override
      public void accept(int tag, Bytes block) throws IOException {
        (tag == RuleMapper.LEFT_TAG ? left : right).accept(block);
      }

      @Override
      public void endGroup() throws IOException {
        sorted.drain();
      }

      @Override
      public RuleJobs.Summary finish() throws IOException {
        restOfLeft.close();
        restOfRight.close();
        return new RuleJobs.Summary(
            files.close(sorted.rows(), sorted.spilled()), restOfLeft.rows(), restOfRight.rows());
      }
    };
  }
}
