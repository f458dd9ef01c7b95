package tagjoin.join;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import tagjoin.join.algorithm.JoinAlgorithms;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.Resources;
import tagjoin.spec.Strategy;

/**
 * Joins that run as one MapReduce job: a single join, or consecutive broadcast joins that pipeline
 * their rows.
 *
 * @param choices one for each step
 * @param memory what their right tables take if they are broadcast
 */
public record FusedJoins(List<JoinStep> steps, List<StrategyChoice> choices, long memory) {
  /** Limits the joins of one job, since each takes some buffers in every task. */
  private static final int MOST_JOINS = 16;

  /** The size of a stored right table. {@code keyBytes} comes from {@code KeySizeEstimator}. */
  public record Size(long rows, long bytes, long keyBytes) {
    long heldBytes() {
      return bytes + keyBytes;
    }
  }

  /** Takes as many joins from the start of {@code steps} as fit in memory together. */
  public static FusedJoins first(
      List<JoinStep> steps, long leftBytes, Function<JoinStep, Size> rightOf, Resources resources) {
    if (steps.get(0).kind().rules().isPresent()) {
      return new FusedJoins(steps.subList(0, 1), List.of(StrategyChoice.BY_RULES), 0);
    }
    List<JoinStep> fusible = steps.stream().takeWhile(step -> !step.runsAlone()).toList();
    FusedJoins several =
        fusible.size() <= 1
            ? null
            : within(resources.fusedJoinMemory(), fusible, leftBytes, rightOf, resources);
    return several != null && several.steps.size() > 1
        ? several
        : within(resources.sharedRowMemory(), steps.subList(0, 1), leftBytes, rightOf, resources);
  }

  private static FusedJoins within(
      long room,
      List<JoinStep> steps,
      long leftBytes,
      Function<JoinStep, Size> rightOf,
      Resources resources) {
    List<StrategyChoice> choices = new ArrayList<>();
    long memory = 0;
    for (JoinStep step : steps.subList(0, Math.min(MOST_JOINS, steps.size()))) {
      Size right = rightOf.apply(step);
      StrategyChoice choice =
          StrategyChoice.of(step, leftBytes, right.rows(), right.bytes(), room, resources);
      boolean broadcast = choice.strategy() == Strategy.BROADCAST;
      // The keys' bytes count only when fusing. A single table's budget is so small that they
      // always fit beside it.
      long needed = JoinAlgorithms.of(step).memoryFor(right.rows(), right.heldBytes());
      if (choices.isEmpty()) {
        choices.add(choice);
      } else if (broadcast && memory + needed <= room) {
        choices.add(
            new StrategyChoice(
                choice.strategy(),
                choice.reason() + ", in one pass with " + steps.get(0).right().name()));
      } else {
        break;
      }
      memory += needed;
      // Validation replays pipelined rows, and can do that only for a plain join by keys.
      if (!broadcast || !step.kind().matchesByKeysAlone() || step.compare() != null) {
        break;
      }
    }
    return new FusedJoins(steps.subList(0, choices.size()), choices, memory);
  }

  /** Returns what is left for buffers. A single table already has its budget within {@code all}. */
  Resources room(Resources all) {
    return steps.size() == 1 ? all : all.beside(memory);
  }

  Strategy strategy() {
    return choices.get(0).strategy();
  }
}
