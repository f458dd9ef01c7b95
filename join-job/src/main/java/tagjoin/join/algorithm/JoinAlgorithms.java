package tagjoin.join.algorithm;

import tagjoin.join.asof.AsOfAlgorithm;
import tagjoin.join.equi.EquiAlgorithm;
import tagjoin.join.operator.JoinAlgorithm;
import tagjoin.plan.JoinStep;

/** The join stage's only switch over the kinds of join. */
public final class JoinAlgorithms {
  private JoinAlgorithms() {}

  public static JoinAlgorithm of(JoinStep step) {
    return step.kind()
        .match(
            EquiAlgorithm::new,
            asOf -> new AsOfAlgorithm(step.spec(), asOf),
            rules -> {
              throw new IllegalArgumentException(
                  "RuleJobs runs a join by rules, which has no strategy");
            });
  }
}
