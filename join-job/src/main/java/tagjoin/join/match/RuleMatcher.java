package tagjoin.join.match;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.RowSink;
import tagjoin.plan.RuleStep;
import tagjoin.plan.match.ListedMatches;
import tagjoin.runtime.sort.SortedSides;
import tagjoin.spec.Side;

/** Sorts a bucket's rows by one rule's key, and hands each key to the class for the rule's kind. */
final class RuleMatcher {
  private final RuleStep step;
  private final RuleOutput out;
  private final SortedSides sorted;

  RuleMatcher(
      RuleStep step,
      @Nullable ListedMatches listed,
      RuleOutput out,
      Path scratch,
      long memory,
      IORunnable heartbeat) {
    SortedSides.Sink keys =
        step.rule()
            .<SortedSides.Sink>byKind(
                pairs -> new SolePairs(pairs, step.origins(), out, scratch, memory),
                sums -> new WholeSums(sums, out),
                rule -> new NamedRows(requireNonNull(listed), out));
    this.step = step;
    this.out = out;
    this.sorted =
        new SortedSides(step.rule().points(), step.origins(), keys, scratch, memory, heartbeat);
  }

  /** Takes what the mappers sent, if this is the first rule of its group. */
  BlockSink blocksOf(Side side) {
    return sorted.rowsOf(side, out.leftOver(side));
  }

  /** Takes what the rule before it in its group has left. */
  RowSink rowsOf(Side side) {
    return sorted.rowsOf(side, step.reader(side), out.leftOver(side));
  }

  SortedSides sorted() {
    return sorted;
  }
}
