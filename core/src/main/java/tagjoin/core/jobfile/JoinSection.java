package tagjoin.core.jobfile;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tagjoin.core.job.Cardinality;
import tagjoin.core.job.How;
import tagjoin.core.job.JoinChecks;
import tagjoin.core.job.JoinSpec;
import tagjoin.core.job.JoinType;
import tagjoin.core.job.KeySpec;
import tagjoin.core.job.KeySpec.KeyColumn;
import tagjoin.core.job.Strategy;
import tagjoin.core.message.Words;
import tagjoin.core.text.Notation;

/** Reads an entry of {@code joins}. */
final class JoinSection {
  static final List<String> SETTINGS = List.of("table", "type", "on", "strategy", "checks");
  static final List<String> CHECKS =
      List.of("max_unmatched_left", "max_unmatched_right", "cardinality");
  private static final List<String> FOR_DATES =
      List.of("left_pattern", "right_pattern", "first_year");
  private static final List<String> FOR_NUMBERS =
      List.of("left_decimal", "right_decimal", "left_thousands", "right_thousands");
  static final List<String> KEY =
      Stream.of(List.of("left", "right", "how"), FOR_DATES, FOR_NUMBERS)
          .flatMap(List::stream)
          .toList();

  private static final Pattern SHORT_FORM = Pattern.compile("([^=:]+)(?:=([^=:]+))?(?::([^=:]+))?");

  private JoinSection() {}

  static JoinSpec read(Section join, String table) {
    Setting on = join.required("on");
    if (on.items().isEmpty()) {
      throw on.wrong("'on' is empty. List the key columns.");
    }
    Section checks = join.section("checks", CHECKS);
    return new JoinSpec(
        table,
        join.optional("type").map(s -> s.choice(JoinType.class)).orElse(JoinType.INNER),
        on.items().stream().map(key -> key.isText() ? shortForm(key) : longForm(key)).toList(),
        join.optional("strategy").map(s -> s.choice(Strategy.class)).orElse(Strategy.AUTO),
        new JoinChecks(
            checks.optional("max_unmatched_left").map(TableSection::allowance).orElse(null),
            checks.optional("max_unmatched_right").map(TableSection::allowance).orElse(null),
            checks.optional("cardinality").map(s -> s.choice(Cardinality.class)).orElse(null)),
        join.whole().place());
  }

  private static KeySpec shortForm(Setting key) {
    Matcher form = SHORT_FORM.matcher(key.text());
    if (!form.matches()) {
      throw key.wrong(
          Words.quoted(key.text())
              + " is not LEFT[=RIGHT][:HOW]. For a name that holds '=' or ':', write"
              + " {left: NAME, right: NAME, how: text}.");
    }
    String left = form.group(1).strip();
    String right = form.group(2) == null ? left : form.group(2).strip();
    return new KeySpec(
        new KeyColumn(left, Notation.PLAIN),
        new KeyColumn(right, Notation.PLAIN),
        form.group(3) == null
            ? null
            : key.choice(How.class, "way to compare", form.group(3).strip()),
        key.place());
  }

  private static KeySpec longForm(Setting entry) {
    Section key = entry.section(KEY);
    How how = key.optional("how").map(s -> s.choice(How.class)).orElse(null);
    if (how != How.DATE) {
      key.refuse(FOR_DATES, "has no effect without how: date");
    }
    if (how != How.NUMBER) {
      key.refuse(FOR_NUMBERS, "has no effect without how: number");
    }
    String left = key.required("left").text();
    Notation onLeft = NotationSettings.read(key, "left_");
    Notation onRight = NotationSettings.read(key, "right_");
    if (onLeft.firstYear() == null && onRight.firstYear() == null) {
      key.refuse(List.of("first_year"), "has no effect without a pattern that has yy");
    }
    return new KeySpec(
        new KeyColumn(left, onLeft),
        new KeyColumn(key.optional("right").map(Setting::text).orElse(left), onRight),
        how,
        entry.place());
  }
}
