package tagjoin.validate.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.data.row.Origins;
import tagjoin.plan.FanOutLimit;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.RepeatedKey;
import tagjoin.plan.result.Check;
import tagjoin.spec.Allowance;
import tagjoin.spec.Cardinality;
import tagjoin.spec.CheckType;
import tagjoin.spec.JoinChecks;
import tagjoin.spec.JoinType;
import tagjoin.spec.Side;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.KeyCount;
import tagjoin.validate.findings.SideFindings;
import tagjoin.validate.proof.JoinProof;
import tagjoin.validate.proof.compare.CompareChecker;

/** Applies a join's {@code checks}, and those that hold by default. */
public record JoinChecker(JoinStep step, JoinProof kind, Findings findings, Origins origins) {
  public Stream<Message> warnings() {
    return Stream.concat(
        kind.warnings(findings, origins), new CompareChecker(step, findings).warnings());
  }

  public List<Check> checks() {
    List<Check> checks = new ArrayList<>();
    JoinChecks declared = step.spec().checks();
    if (declared.maxUnmatchedLeft() != null) {
      checks.add(maxUnmatched(Side.LEFT, declared.maxUnmatchedLeft()));
    } else if (step.type() == JoinType.INNER || step.type() == JoinType.SEMI) {
      checks.add(someMatch());
    }
    if (declared.maxUnmatchedRight() != null) {
      checks.add(maxUnmatched(Side.RIGHT, declared.maxUnmatchedRight()));
    }
    if (declared.cardinality() != null && !step.spec().cancelsRepeats()) {
      checks.add(cardinality(declared.cardinality()));
    }
    findings.overFanOutLimit().keys().stream()
        .limit(1)
        .map(this::overFanOutLimit)
        .forEach(checks::add);
    new CompareChecker(step, findings).check().ifPresent(checks::add);
    return checks;
  }

  private Check someMatch() {
    boolean onlyOpen = findings.nothingMatches() && findings.side(Side.LEFT).unmatched() == 0;
    boolean passed = !findings.nothingMatches() || onlyOpen;
    return result(
        CheckType.MAX_UNMATCHED_LEFT,
        passed,
        passed
            ? Message.of(
                "%s",
                onlyOpen ? "Every row is open." : "At least one row matches, or a table is empty.")
            : Message.of(
                "%s: No row of '%s' matches '%s', so the output would be empty. Check %s. If an"
                    + " empty result can be right, set max_unmatched_left under the join's checks.",
                step.spec().place(),
                step.left().name(),
                step.right().name(),
                kind.whatMustAgree()));
  }

  private Check maxUnmatched(Side side, Allowance most) {
    SideFindings own = findings.side(side);
    CheckType setting = side.pick(CheckType.MAX_UNMATCHED_LEFT, CheckType.MAX_UNMATCHED_RIGHT);
    boolean passed = most.allows(own.unmatched(), own.rows());
    Message found =
        Message.of(
            "%,d of %s of '%s' unmatched%s, and %s is %s.",
            own.unmatched(),
            Phrases.count(own.rows(), "row"),
            step.input(side).name(),
            most.shareOf(own.unmatched(), own.rows()),
            setting,
            most);
    String orRaise = own.matched() == 0 ? "" : ", or raise " + setting;
    Message failure = Message.of("%s: %s Fix the keys%s.", step.spec().place(), found, orRaise);
    return result(setting, passed, passed ? found : failure);
  }

  private Check cardinality(Cardinality declared) {
    List<Side> repeating = findings.repeatingAgainst(declared);
    return repeating.isEmpty()
        ? result(CheckType.CARDINALITY, true, Message.of("The keys are %s.", declared))
        : result(CheckType.CARDINALITY, false, repeated(declared, repeating));
  }

  private Message repeated(Cardinality declared, List<Side> repeating) {
    Side side = repeating.get(0);
    KeyCount key = findings.side(side).repeatedKeys().keys().get(0);
    Optional<Message> ofTheKind = kind.explainRepeat(declared, key, origins);
    if (ofTheKind.isPresent()) {
      return ofTheKind.get();
    }
    Message found =
        Message.of(
            "%s has %,d, as at %s and %s (%s in all)",
            Message.key(key.key()),
            key.rows(),
            origins.placeOf(key.first()),
            origins.placeOf(key.second()),
            Phrases.count(findings.side(side).repeatedKeyCount(), "repeated key"));
    return step.compare() != null
        ? RepeatedKey.explain(step.spec(), step.input(side).name(), found, repeating)
        : Message.of(
            "%s: With cardinality: %s, '%s' must have one row per key, but %s. Remove the"
                + " duplicates, or change the cardinality.",
            step.spec().place(), declared, step.input(side).name(), found);
  }

  /**
   * Fails a key that exceeds the fan-out limit. The join checks that too, but from partial counts;
   * this count is exact.
   */
  private Check overFanOutLimit(KeyCount key) {
    return result(
        CheckType.CARDINALITY,
        false,
        FanOutLimit.explain(
            step,
            key.key(),
            key.rows(),
            key.partners(),
            origins.placeOf(key.first()),
            origins.placeOf(key.second())));
  }

  private Check result(CheckType type, boolean passed, Message finding) {
    return new Check(type, step.right().name(), passed, finding);
  }
}
