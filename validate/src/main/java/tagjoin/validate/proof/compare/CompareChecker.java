package tagjoin.validate.proof.compare;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.ComparePlan;
import tagjoin.plan.result.Check;
import tagjoin.spec.Allowance;
import tagjoin.spec.CheckType;
import tagjoin.spec.Compare;
import tagjoin.spec.KeySpec;
import tagjoin.spec.Side;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.CompareFindings;
import tagjoin.validate.findings.Findings;

/** Applies {@code max_different}, and warns of columns and rows that {@code compare} leaves out. */
public record CompareChecker(JoinStep step, Findings findings) {
  public Optional<Check> check() {
    return Optional.ofNullable(step.spec().checks().maxDifferent()).map(this::maxDifferent);
  }

  private Check maxDifferent(Allowance most) {
    CompareFindings found = findings.compared();
    boolean passed = most.allows(found.different(), found.pairs());
    Message finding =
        Message.of(
            "%,d of %s different%s, and max_different is %s.",
            found.different(),
            Phrases.count(found.pairs(), "pair"),
            most.shareOf(found.different(), found.pairs()),
            most);
    Message failure =
        Message.of("%s: %s Fix the rows, or raise max_different.", step.spec().place(), finding);
    return new Check(
        CheckType.MAX_DIFFERENT, step.right().name(), passed, passed ? finding : failure);
  }

  public Stream<Message> warnings() {
    ComparePlan plan = step.compare();
    if (plan == null) {
      return Stream.of();
    }
    List<Message> warnings = new ArrayList<>();
    for (Side side : Side.BOTH) {
      List<String> alone = side.pick(plan.leftOnly(), plan.rightOnly());
      if (!alone.isEmpty()) {
        warnings.add(
            Message.of(
                "Only '%s' has the %s %s, so %s not compared.",
                step.input(side).name(),
                alone.size() == 1 ? "column" : "columns",
                Phrases.some(alone.stream().map(name -> "'" + name + "'").toList()),
                alone.size() == 1 ? "it is" : "they are"));
      }
    }
    if (plan.leftOnly().size() == 1 && plan.rightOnly().size() == 1) {
      Compare compare = requireNonNull(step.spec().compare());
      Compare.Entry renamed =
          new Compare.Entry(
              KeySpec.of(plan.leftOnly().get(0), plan.rightOnly().get(0), compare.place()), null);
      warnings.add(
          Message.of(
              "If those are one column under two names, %s.",
              SettingChange.ofJoin(
                      "compare",
                      compare.asYaml(
                          Stream.concat(compare.columns().stream(), Stream.of(renamed)).toList()))
                  .after("set")));
    }
    if (Side.BOTH.stream()
        .allMatch(side -> findings.side(side).reasons().containsKey(Reason.NULL_KEY))) {
      warnings.add(
          Message.of(
              "Both sides have rows with an empty column in their key. Those match nothing, so they"
                  + " are not compared. If two empty values should match, write that key column as"
                  + " a mapping with nulls: equal."));
    }
    return warnings.stream();
  }
}
