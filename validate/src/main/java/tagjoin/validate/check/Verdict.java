package tagjoin.validate.check;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.plan.result.Check;

/**
 * The results of some checks, and the warnings, which do not block publishing.
 *
 * @param alerts those of the warnings for which a scheduler should send a mail
 */
public record Verdict(List<Check> checks, List<Message> warnings, List<Message> alerts) {
  public static final Verdict NONE = new Verdict(List.of(), List.of());

  public Verdict(List<Check> checks, List<Message> warnings) {
    this(checks, warnings, List.of());
  }

  /** A verdict whose warnings are all alerts. */
  public static Verdict alerting(List<Check> checks, List<Message> warnings) {
    return new Verdict(checks, warnings, warnings);
  }

  /**
   * Appends a later verdict. Two checks of one name are merged, and if only one failed, its finding
   * is kept.
   */
  public Verdict plus(Verdict later) {
    List<Check> all = new ArrayList<>(checks);
    for (Check check : later.checks) {
      int at = all.stream().map(Check::name).toList().indexOf(check.name());
      if (at < 0) {
        all.add(check);
      } else {
        all.set(at, merged(all.get(at), check));
      }
    }
    return new Verdict(
        all,
        Stream.concat(warnings.stream(), later.warnings.stream()).toList(),
        Stream.concat(alerts.stream(), later.alerts.stream()).toList());
  }

  private static Check merged(Check one, Check other) {
    if (one.passed() != other.passed()) {
      return one.passed() ? other : one;
    }
    boolean checked = !one.passed() || (one.checked() && other.checked());
    Message finding = Message.of("%s %s", one.finding(), other.finding());
    return new Check(one.type(), one.subject(), one.passed(), checked, finding);
  }
}
