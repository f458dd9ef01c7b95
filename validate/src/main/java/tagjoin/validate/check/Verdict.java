package tagjoin.validate.check;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.plan.result.Check;

/** Some checks, and what only warns. */
public record Verdict(List<Check> checks, List<Message> warnings) {
  public static final Verdict NONE = new Verdict(List.of(), List.of());

  /** A check that both have becomes one, which says what failed. */
  public Verdict plus(Verdict later) {
    List<Check> all = new ArrayList<>(checks);
    for (Check check : later.checks) {
      int at = all.stream().map(Check::name).toList().indexOf(check.name());
      if (at < 0) {
        all.add(check);
      } else {
        List<Check> both = List.of(all.get(at), check);
        boolean passed = both.stream().allMatch(Check::passed);
        all.set(
            at,
            new Check(
                check.name(),
                passed,
                !passed || both.stream().allMatch(Check::checked),
                Message.join(
                    " ",
                    both.stream()
                        .filter(one -> one.passed() == passed)
                        .map(Check::finding)
                        .toList())));
      }
    }
    return new Verdict(all, Stream.concat(warnings.stream(), later.warnings.stream()).toList());
  }
}
