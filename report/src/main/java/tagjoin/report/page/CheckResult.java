package tagjoin.report.page;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import tagjoin.plan.result.Check;
import tagjoin.report.summary.RunSummary;
import tagjoin.validate.check.Accepted;

/** How a check ended. The page lists the checks of each result in a place of their own. */
enum CheckResult {
  FAILED("✗ Failed"),
  ACCEPTED("! Failed, but let through with --accept"),
  UNCHECKED("– Not checked"),
  PASSED("✓ Passed");

  private final String label;

  CheckResult(String label) {
    this.label = label;
  }

  private static CheckResult of(Check check, Accepted accepted) {
    if (!check.checked()) {
      return UNCHECKED;
    }
    if (check.passed()) {
      return PASSED;
    }
    return accepted.covers(check) ? ACCEPTED : FAILED;
  }

  /** Returns the run's checks that have this result. */
  List<Check> checksOf(RunSummary summary) {
    return summary.checks().stream()
        .filter(check -> of(check, summary.accepted()) == this)
        .toList();
  }

  /** Returns the template's model of the run's checks that have this result. */
  List<Map<String, Object>> model(RunSummary summary) {
    return checksOf(summary).stream().map(this::model).toList();
  }

  private Map<String, Object> model(Check check) {
    return Map.of(
        "name", check.name(),
        "subject", check.title(),
        "label", label,
        "finding", check.finding());
  }

  /** The name of its list in the template. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
