package tagjoin.join.match;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.RowSink;
import tagjoin.formats.block.BlockWriter;
import tagjoin.join.operator.JoinFiles;
import tagjoin.plan.RuleGroup;
import tagjoin.plan.RuleStep;
import tagjoin.plan.match.ListedMatches;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.Task;
import tagjoin.runtime.task.TaskCache;
import tagjoin.spec.Side;

/**
 * The reduce side of a {@link RuleGroup}. Hadoop's groups are buckets, which each rule decides on
 * in turn.
 */
public final class RuleReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) throws IOException {
    RuleJobs.Settings settings = task.settings(RuleJobs.Settings.class);
    RuleGroup group = settings.group();
    JoinFiles files =
        new JoinFiles(
            task, group.join(), settings.resources(), settings.firstPart() + task.number(), null);
    BlockWriter restOfLeft = task.blocks(settings.folderOfRest(Side.LEFT));
    BlockWriter restOfRight = task.blocks(settings.folderOfRest(Side.RIGHT));
    ListedMatches listed = group.firstStep().listedMatches(TaskCache.all(task, settings.listed()));
    long memory = settings.resources().rowMemory() / group.size();
    List<RuleMatcher> rules = new ArrayList<>();
    // Each rule needs the one after it, which takes the rows that it leaves.
    for (int i = group.size() - 1; i >= 0; i--) {
      RuleStep step = group.steps().get(i);
      Function<Side, RowSink> rest =
          rules.isEmpty() ? side -> side.pick(restOfLeft, restOfRight) : rules.get(0)::rowsOf;
      RuleOutput out =
          new RuleOutput(
              step, files, rest.apply(Side.LEFT), rest.apply(Side.RIGHT), task::heartbeat);
      rules.add(0, new RuleMatcher(step, listed, out, task.scratch(), memory, task::heartbeat));
    }
    BlockSink left = rules.get(0).blocksOf(Side.LEFT);
    BlockSink right = rules.get(0).blocksOf(Side.RIGHT);
    return new Worker() {
      @Override
      public void accept(int tag, Bytes block) throws IOException {
        (tag == RuleMapper.LEFT_TAG ? left : right).accept(block);
      }

      @Override
      public void endGroup() throws IOException {
        for (RuleMatcher rule : rules) {
          rule.sorted().drain();
        }
      }

      @Override
      public RuleJobs.Summary finish() throws IOException {
        restOfLeft.close();
        restOfRight.close();
        return new RuleJobs.Summary(
            files.close(
                rules.get(0).sorted().rows(),
                rules.stream().mapToLong(rule -> rule.sorted().spilled()).sum()),
            restOfLeft.rows(),
            restOfRight.rows());
      }
    };
  }
}
