package tagjoin.spec.yaml;

import java.util.ArrayList;
import java.util.List;
import tagjoin.spec.MatchRule;
import tagjoin.spec.Side;
import tagjoin.spec.Span;
import tagjoin.spec.Tolerance;

/** Reads a join's {@code match}. */
final class MatchSection {
  static final List<String> RULE =
      List.of("name", "on", "near", "ties", "sum", "listed", "left", "right");
  static final List<String> WINDOW = List.of("left", "right", "from", "through", "within");
  static final List<String> SUM = List.of("left", "right", "many", "within");

  /** Each rule is a MapReduce job, and so is its proof. */
  private static final int MOST_RULES = 50;

  private static final int MOST_WINDOWS = 2;

  private MatchSection() {}

  static List<MatchRule> read(Setting match) {
    if (match.items().isEmpty() || match.items().size() > MOST_RULES) {
      throw match.wrong(
          "'match' takes a list of 1 to %d rules, as in [{name: reference, on: [ref, amount]}].",
          MOST_RULES);
    }
    List<MatchRule> rules = new ArrayList<>();
    for (Setting entry : match.items()) {
      MatchRule rule = rule(entry.section(RULE));
      if (rules.stream().anyMatch(earlier -> earlier.name().equals(rule.name()))) {
        throw entry.wrong("Two rules are called '%s'. Rename one.", rule.name());
      }
      rules.add(rule);
    }
    return rules;
  }

  private static MatchRule rule(Section rule) {
    String name = rule.required("name").nonEmptyText();
    if (rule.has("listed")) {
      rule.refuse(List.of("on", "near", "ties", "sum"), "does not go with 'listed'");
      MatchRule.Listed listed =
          new MatchRule.Listed(
              rule.required("listed").text(),
              JoinSection.keys(rule.required("left")),
              JoinSection.keys(rule.required("right")));
      return new MatchRule(name, List.of(), List.of(), false, null, listed, rule.whole().place());
    }
    rule.refuse(List.of("left", "right"), "has no effect without 'listed'");
    if (rule.has("sum")) {
      rule.refuse(List.of("ties"), "does not go with 'sum', which takes all rows of a key");
    }
    List<Setting> near = rule.read("near", Setting::items, List.of());
    if (near.size() > MOST_WINDOWS) {
      throw rule.wrong(
          "near", "'near' takes one or two windows. Move a column to 'on', or leave it out.");
    }
    if (near.isEmpty() && !rule.has("on")) {
      throw rule.whole()
          .wrong(
              "Rule '%s' does not say which rows belong together. Give it 'on', 'near' or"
                  + " 'listed'.",
              name);
    }
    return new MatchRule(
        name,
        rule.read("on", JoinSection::keys, List.of()),
        near.stream().map(window -> window(window.section(WINDOW))).toList(),
        rule.read("ties", s -> s.checked("in-order", "in-order"::equals)) != null,
        rule.read("sum", sum -> sum(sum.section(SUM))),
        null,
        rule.whole().place());
  }

  private static MatchRule.Near window(Section window) {
    String left = window.required("left").nonEmptyText();
    String right = window.read("right", Setting::nonEmptyText, left);
    Span within = window.read("within", s -> s.parsed(Span.WANTED, Span::parseUnsigned));
    if (within != null) {
      window.refuse(List.of("from", "through"), "cannot go with 'within', which gives both ends");
      return new MatchRule.Near(left, right, within.negate(), within, window.whole().place());
    }
    if (!window.has("from") || !window.has("through")) {
      throw window
          .whole()
          .wrong("A window needs both its ends. Give it 'within', or 'from' and 'through'.");
    }
    Span from = window.required("from").parsed(Span.WANTED, Span::parse);
    Span through = window.required("through").parsed(Span.WANTED, Span::parse);
    return new MatchRule.Near(left, right, from, through, window.whole().place());
  }

  private static MatchRule.Sum sum(Section sum) {
    String left = sum.required("left").nonEmptyText();
    return new MatchRule.Sum(
        left,
        sum.read("right", Setting::nonEmptyText, left),
        sum.required("many").isFirstOf("left", "right") ? Side.LEFT : Side.RIGHT,
        sum.read(
            "within",
            s ->
                s.parsed(
                    "an amount such as 0.01 or a percentage such as 0.5%",
                    text -> Tolerance.parse(text).filter(within -> !within.isATime()))));
  }
}
