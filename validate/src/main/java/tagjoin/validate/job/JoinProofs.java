package tagjoin.validate.job;

import tagjoin.plan.JoinStep;
import tagjoin.validate.proof.JoinProof;
import tagjoin.validate.proof.asof.AsOfProof;
import tagjoin.validate.proof.match.MatchProof;

/**
 * Chooses the {@link JoinProof} for a join. This is validation's only switch over the kinds of
 * join.
 */
public final class JoinProofs {
  private static final JoinProof BY_KEYS_ALONE = new JoinProof() {};

  private JoinProofs() {}

  public static JoinProof of(JoinStep step) {
    return step.kind()
        .match(
            () -> BY_KEYS_ALONE,
            asOf -> new AsOfProof(step, asOf),
            rules -> new MatchProof(step, rules));
  }
}
