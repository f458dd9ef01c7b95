package tagjoin.report.advice;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Phrases;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.ComparedColumn;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.JoinResult.JoinedStep;
import tagjoin.spec.KeySpec;
import tagjoin.spec.MatchRule;
import tagjoin.spec.Side;
import tagjoin.validate.findings.Bridge;
import tagjoin.validate.findings.ColumnFindings;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.SideFindings;
import tagjoin.validate.proof.match.MatchFindings;
import tagjoin.validate.proof.match.RuleFindings;

/**
 * One validated join: its plan, how it ran, and what validation found. The advice, the report and
 * the page all read it.
 */
public record JoinSummary(
    JoinStep step, JoinedStep done, Findings findings, IngestResult ingested) {
  public String nameOf(Side side) {
    return step.input(side).name();
  }

  public SideFindings side(Side side) {
    return findings.side(side);
  }

  /**
   * Whether the join has {@code compare} and its keys repeat no more than its cardinality allows.
   * Otherwise the counts of pairs would mislead.
   */
  public boolean isCompared() {
    return step.compare() != null
        && (step.spec().cancelsRepeats()
            || findings.repeatingAgainst(step.spec().checks().cardinality()).isEmpty());
  }

  /** A compared column, and what was found in it. */
  public record Compared(ComparedColumn plan, ColumnFindings found) {
    /** Returns the differing cells by reason, as in "12 value, 1 left_null". */
    public String reasons() {
      return found.reasons().stream()
          .map(reason -> Phrases.number(reason.getValue()) + " " + reason.getKey())
          .collect(joining(", "));
    }
  }

  public List<Compared> compared() {
    return IntStream.range(0, step.compared().size())
        .mapToObj(i -> new Compared(step.compared().get(i), findings.compared().column(i)))
        .toList();
  }

  /** Returns the compared columns that differ, the one with the most differing cells first. */
  public List<Compared> differing() {
    return compared().stream()
        .filter(column -> column.found().different() > 0)
        .sorted(Comparator.comparingLong(column -> -column.found().different()))
        .toList();
  }

  /** Returns the bridge of each compared number. Those whose two totals differ come first. */
  public List<Bridge> bridges() {
    return Bridge.all(step, findings.compared()).stream()
        .sorted(Comparator.comparing(bridge -> bridge.gap().signum() == 0))
        .toList();
  }

  /** One rule of {@code match}, and what it matched. */
  public record Rule(String name, RuleFindings found) {}

  /** None unless the join has {@code match}. */
  public List<Rule> rules() {
    List<MatchRule> rules = Objects.requireNonNullElse(step.spec().match(), List.of());
    return IntStream.range(0, rules.size())
        .mapToObj(i -> new Rule(rules.get(i).name(), MatchFindings.in(findings).rule(i)))
        .toList();
  }

  public long outputRows() {
    return findings.written().rows();
  }

  public FileLine placeOf(long origin) {
    return ingested.origins().placeOf(origin);
  }

  /**
   * Returns the join's {@code on} as YAML, with {@code yamlOf} writing the key at each position.
   */
  String onAsYaml(IntFunction<String> yamlOf) {
    return IntStream.range(0, on().size()).mapToObj(yamlOf).collect(joining(", ", "[", "]"));
  }

  /** Returns the join's {@code on} as YAML, with {@code key} in place of the one at a position. */
  String onAsYaml(int position, String key) {
    return onAsYaml(i -> i == position ? key : on().get(i).asYaml(on().get(i).how()));
  }

  List<KeySpec> on() {
    return step.spec().on();
  }

  long rejectedOn(Side side) {
    return tablesWithRejectedRows(side).stream().mapToLong(this::rejectedIn).sum();
  }

  List<String> tablesWithRejectedRows(Side side) {
    return step.input(side).tables().stream().filter(table -> rejectedIn(table) > 0).toList();
  }

  private long rejectedIn(String table) {
    return ingested.table(table).rejected().count();
  }
}
