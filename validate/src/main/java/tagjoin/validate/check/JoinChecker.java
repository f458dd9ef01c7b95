package tagjoin.validate.check;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.data.row.Origins;
import tagjoin.plan.FanOutLimit;
import tagjoin.plan.JoinStep;
import tagjoin.plan.RepeatedKey;
import tagjoin.plan.asof.Overlap;
import tagjoin.plan.result.Check;
import tagjoin.spec.Allowance;
import tagjoin.spec.Cardinality;
import tagjoin.spec.JoinChecks;
import tagjoin.spec.JoinType;
import tagjoin.spec.Side;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.IntervalFindings;
import tagjoin.validate.findings.KeyCount;
import tagjoin.validate.findings.SideFindings;

/** Applies a join's {@code checks}, and those that hold by default. */
public record JoinChecker(JoinStep step, Findings findings, Origins origins) {
  public Stream<Message> warnings() {
    return Stream.concat(overlapThatNoRowMeets(), new CompareChecker(step, findings).warnings());
  }

  private Stream<Message> overlapThatNoRowMeets() {
    IntervalFindings.Example example = findings.intervals().example();
    return example == null || step.spec().allowsOverlaps()
        ? Stream.of()
        : Stream.of(
            Message.of(
                "'%s' has %s, such as %s. No row of '%s' falls in one; a night on which one does"
                    + " will block. %s",
                step.right().name(),
                Phrases.count(findings.intervals().overlaps(), "overlap"),
                Overlap.rows(origins, example.first(), example.second(), example.key()),
                step.left().name(),
                example.how().cure(step.spec())));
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
    if (declared.cardinality() != null) {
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
    boolean passed = !findings.nothingMatches();
    return new Check(
        name("max_unmatched_left"),
        passed,
        passed
            ? Message.of("Some rows match, or a table has none.")
            : Message.of(
                "%s: No row of '%s' matches '%s', so the output would be empty. Check the keys%s. A"
                    + " join in which that can be right says so with max_unmatched_left, under its"
                    + " checks.",
                step.spec().place(),
                step.left().name(),
                step.right().name(),
                step.kind().match(() -> "", asOf -> " and the times")));
  }

  private Check maxUnmatched(Side side, Allowance most) {
    SideFindings own = findings.side(side);
    String setting = "max_unmatched_" + side;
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
    String orRaise = own.matched() == 0 ? "" : ", or raise it";
    Message failure = Message.of("%s: %s Mend the keys%s.", step.spec().place(), found, orRaise);
    return new Check(name(setting), passed, passed ? found : failure);
  }

  private Check cardinality(Cardinality declared) {
    List<Side> repeating = findings.repeatingAgainst(declared);
    return repeating.isEmpty()
        ? new Check(name("cardinality"), true, Message.of("The keys are %s.", declared))
        : new Check(name("cardinality"), false, repeated(declared, repeating));
  }

  private Message repeated(Cardinality declared, List<Side> repeating) {
    Side side = repeating.get(0);
    KeyCount key = findings.side(side).repeatedKeys().keys().get(0);
    if (step.kind().asOf().isPresent()) {
      return heldForSeveral(declared, Overlap.rows(origins, key.first(), key.second(), key.key()));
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
        ? RepeatedKey.explain(step, side, found, repeating)
        : Message.of(
            "%s: With cardinality: %s, '%s' must have one row per key, but %s. Remove the"
                + " duplicates, or change the cardinality.",
            step.spec().place(), declared, step.input(side).name(), found);
  }

  /** Says that under {@code as_of}, one right row matches both of {@code leftRows}. */
  private Message heldForSeveral(Cardinality declared, Message leftRows) {
    return step.compare() != null
        ? Message.of(
            "%s: 'compare' is one-to-one, but one row of '%s' holds for %s. To compare each with"
                + " it, %s.",
            step.spec().place(), step.right().name(), leftRows, RepeatedKey.manyToOne())
        : Message.of(
            "%s: With cardinality: %s, a row of '%s' may hold for only one of '%s', but one"
                + " holds for %s. Remove one, or change the cardinality.",
            step.spec().place(), declared, step.right().name(), step.left().name(), leftRows);
  }

  /**
   * Fails a key that exceeds the fan-out limit. The join checks that too, but from partial counts;
   * this count is exact.
   */
  private Check overFanOutLimit(KeyCount key) {
    return new Check(
        name("cardinality"),
        false,
        FanOutLimit.explain(
            step,
            key.key(),
            key.rows(),
            key.partners(),
            origins.placeOf(key.first()),
            origins.placeOf(key.second())));
  }

  private String name(String setting) {
    return step.right().name() + "." + setting;
  }
}
