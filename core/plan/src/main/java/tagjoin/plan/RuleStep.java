package tagjoin.plan;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import tagjoin.data.key.KeyPart;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Origins;
import tagjoin.plan.compare.CellNormalizer;
import tagjoin.plan.match.ListedMatches;
import tagjoin.plan.match.MatchLabels;
import tagjoin.plan.match.MatchPlan;
import tagjoin.plan.match.Rule;
import tagjoin.plan.match.RuleReader;
import tagjoin.spec.Side;

/**
 * One rule of a join, as the tasks that run it and those that prove it know it.
 *
 * @param number counted from 0
 */
public record RuleStep(JoinStep join, int number, Origins origins) {
  public static List<RuleStep> allOf(JoinStep join, Origins origins) {
    return IntStream.range(0, join.kind().rules().orElseThrow().rules().size())
        .mapToObj(number -> new RuleStep(join, number, origins))
        .toList();
  }

  public MatchPlan plan() {
    return join.kind().rules().orElseThrow();
  }

  public Rule rule() {
    return plan().rules().get(number);
  }

  public boolean isLast() {
    return number == plan().rules().size() - 1;
  }

  /** The name of what gives the rule's listed pairs, if it has any. */
  public Optional<String> listedSource() {
    return rule() instanceof Rule.Listed listed ? Optional.of(listed.source()) : Optional.empty();
  }

  /** Reads the rows of the {@link #listedSource}. Returns null for a rule that has none. */
  public @Nullable ListedMatches listedMatches(IOConsumer<BlockSink> rows) throws IOException {
    return rule() instanceof Rule.Listed listed ? new ListedMatches(listed, origins, rows) : null;
  }

  /**
   * About how many times larger its rows are with their keys and points, as they go through the
   * shuffle.
   */
  public double growthByKeys() {
    int width = join.left().stored().size();
    boolean cancels = rule() instanceof Rule.Pairs pairs && pairs.cancels();
    int added =
        rule().key(Side.LEFT).size() + rule().points() + (cancels ? join.compared().size() : 0);
    return 1 + Math.min(1, (double) added / width);
  }

  public RuleReader reader(Side side) {
    return reader(side, null, List.of());
  }

  RuleReader reader(Side side, @Nullable ListedMatches listed, List<KeyPart> bucketKey) {
    JoinInput input = join.input(side);
    return new RuleReader(
        rule(),
        side,
        input.stored().size(),
        new CellNormalizer(join.compared(), side, input.stored()),
        listed,
        bucketKey);
  }

  public MatchLabels labels() {
    int first = join.right().stored().size();
    return new MatchLabels(
        rule().name(), origins, join.right().labels() > 0, writes(first), writes(first + 1));
  }

  private boolean writes(int rightColumn) {
    return join.mappings().stream().anyMatch(mapping -> mapping.right() == rightColumn);
  }
}
