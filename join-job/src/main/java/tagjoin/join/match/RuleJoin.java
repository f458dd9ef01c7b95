package tagjoin.join.match;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.join.operator.TaskContext;
import tagjoin.plan.RuleStep;
import tagjoin.plan.match.ListedMatches;
import tagjoin.plan.match.RuleReader;
import tagjoin.runtime.sort.SortedSides;
import tagjoin.spec.Side;

/**
 * One reducer's work for one rule. It sorts a bucket's rows by key, and hands each key to the
 * rule's kind.
 */
final class RuleJoin {
  private final RuleStep step;
  private final @Nullable ListedMatches listed;
  private final RuleOutput out;
  private final SortedSides sorted;
  private final SortedSides.Sink keys;
  private long rowsIn;

  RuleJoin(
      RuleStep step,
      @Nullable ListedMatches listed,
      RuleOutput out,
      TaskContext task,
      long memory) {
    this.step = step;
    this.listed = listed;
    this.out = out;
    this.sorted =
        new SortedSides(
            step.reader(Side.LEFT, listed).points(),
            !step.origins().ages().isEmpty(),
            task.scratch(),
            memory,
            task.heartbeat());
    this.keys =
        step.rule()
            .<SortedSides.Sink>byKind(
                pairs -> new SolePairs(pairs, step.origins(), out, task.scratch(), memory),
                sums -> new WholeSums(sums, out),
                rule -> new NamedRows(requireNonNull(listed), out));
  }

  BlockSink rowsOf(Side side) {
    RuleReader reader = step.reader(side, listed);
    return Block.rowsTo(
        row -> {
          rowsIn++;
          if (reader.read(row) == KeyReader.Status.PRESENT) {
            sorted.add(
                side,
                reader.key(),
                reader.first(),
                reader.second(),
                step.origins().ageOf(row.origin()),
                row);
          } else {
            out.leftOver(side).accept(row);
          }
        });
  }

  void endBucket() throws IOException {
    sorted.drainTo(keys);
  }

  long rowsIn() {
    return rowsIn;
  }

  long spilledRows() {
    return sorted.spilled();
  }
}
