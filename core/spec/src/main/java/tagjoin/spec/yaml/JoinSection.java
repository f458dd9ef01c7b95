package tagjoin.spec.yaml;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Phrases;
import tagjoin.data.key.How;
import tagjoin.data.text.Notation;
import tagjoin.spec.AsOf;
import tagjoin.spec.Compare;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.JoinType;
import tagjoin.spec.KeyNulls;
import tagjoin.spec.KeySpec;
import tagjoin.spec.KeySpec.KeyColumn;
import tagjoin.spec.MatchRule;
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;

/** Reads an entry of {@code joins}. */
final class JoinSection {
  static final List<String> SETTINGS =
      List.of("table", "type", "on", "as_of", "match", "compare", "carry", "strategy", "checks");

  private static final List<String> FOR_DATES =
      List.of("left_pattern", "right_pattern", "first_year");
  private static final List<String> FOR_NUMBERS =
      List.of("left_decimal", "right_decimal", "left_thousands", "right_thousands");

  /** The settings that an entry of {@code on} shares with one of {@code compare}. */
  static final List<String> COLUMNS =
      Stream.of(
              List.of("left", "right", "how", "left_prefix", "right_prefix"),
              FOR_DATES,
              FOR_NUMBERS)
          .flatMap(List::stream)
          .toList();

  static final List<String> KEY = Stream.concat(COLUMNS.stream(), Stream.of("nulls")).toList();

  private static final Pattern SHORT_FORM = Pattern.compile("([^=:]+)(?:=([^=:]+))?(?::([^=]+))?");

  private JoinSection() {}

  static JoinSpec read(Section join, String table) {
    AsOf asOf = join.read("as_of", AsOfSection::read);
    Compare compare = join.read("compare", CompareSection::read);
    boolean cancels = compare != null && compare.cancelsRepeats() != null;
    if (join.has("match")) {
      join.refuse(
          List.of("on", "as_of", "strategy"),
          "does not go with 'match', whose rules say which rows belong together");
    }
    if (cancels) {
      join.refuse(List.of("match", "as_of", "carry"), "does not go with repeats: cancel");
    }
    List<MatchRule> match = join.read("match", MatchSection::read);
    List<Setting> on = join.read("on", Setting::items, List.of());
    if (on.isEmpty() && asOf == null && match == null && !cancels) {
      throw join.wrong("on", "'on' is empty. List the key columns.");
    }
    if (on.isEmpty()
        && compare != null
        && cancels
        && compare.columns().stream().anyMatch(entry -> entry.within() != null)) {
      throw join.wrong(
          "compare",
          "Without a key, whole rows cancel only if they are the same, so 'within' would have no"
              + " effect. Remove it, or give a key.");
    }
    JoinType type = join.read("type", s -> s.choice(JoinType.class), JoinType.INNER);
    if (asOf != null && type.keepsUnmatched(Side.RIGHT)) {
      throw join.wrong(
          "type",
          "With 'as_of', the type must be inner, left, semi or anti. Right rows that match nothing"
              + " are written to _unmatched.");
    }

    if ((compare != null || match != null) && !type.writesPairs()) {
      throw join.wrong(
          "type",
          (match == null ? "'compare'" : "'match'")
              + " needs pairs of rows, so the type must be inner, left, right or full.");
    }
    return new JoinSpec(
        table,
        type,
        on.stream().map(JoinSection::key).toList(),
        join.read("strategy", s -> s.choice(Strategy.class), Strategy.AUTO),
        ChecksSection.ofJoin(join, cancels),
        asOf,
        match,
        compare,
        join.read("carry", carry -> CarrySection.read(carry, type, match != null)),
        join.whole().place());
  }

  static List<KeySpec> keys(Setting list) {
    if (list.items().isEmpty()) {
      throw list.wrong("'%s' is empty. List the key columns.", list.name());
    }
    return list.items().stream().map(JoinSection::key).toList();
  }

  private static KeySpec key(Setting key) {
    return key.isText() ? shortForm(key) : longForm(key.section(KEY), null);
  }

  static KeySpec shortForm(Setting key) {
    Matcher parts = SHORT_FORM.matcher(key.text());
    if (!parts.matches()) {
      throw key.wrong(
          "%s is not LEFT[=RIGHT][:HOW]. For a name that holds '=' or ':', write {left: NAME,"
              + " right: NAME, how: text}.",
          Phrases.quoted(key.text()));
    }
    String left = parts.group(1).strip();
    String right = parts.group(2) == null ? left : parts.group(2).strip();
    return new KeySpec(
        new KeyColumn(left, Notation.PLAIN, null),
        new KeyColumn(right, Notation.PLAIN, null),
        parts.group(3) == null ? null : how(key, parts.group(3)),
        null,
        key.place());
  }

  static KeySpec longForm(Section key, @Nullable How byDefault) {
    How how = key.optional("how").map(s -> how(s, String.join(":", s.texts()))).orElse(byDefault);
    if (!How.DATE.equals(how)) {
      key.refuse(FOR_DATES, "has no effect without how: date");
    }
    if (!How.NUMBER.equals(how)) {
      key.refuse(FOR_NUMBERS, "has no effect without how: number");
    }
    String left = key.required("left").text();
    Notation onLeft = NotationSettings.read(key, "left_");
    Notation onRight = NotationSettings.read(key, "right_");
    if (onLeft.firstYear() == null && onRight.firstYear() == null) {
      key.refuse(List.of("first_year"), "has no effect without a pattern that has yy");
    }
    return new KeySpec(
        new KeyColumn(left, onLeft, key.read("left_prefix", Setting::nonEmptyText)),
        new KeyColumn(
            key.read("right", Setting::text, left),
            onRight,
            key.read("right_prefix", Setting::nonEmptyText)),
        how,
        key.read("nulls", s -> s.choice(KeyNulls.class)),
        key.whole().place());
  }

  static How how(Setting setting, String text) {
    for (String word : text.split(":", -1)) {
      if (!How.WORDS.contains(word.strip().toLowerCase(Locale.ROOT))) {
        throw setting.wrong(
            "%s is not a known way to compare. %s",
            Phrases.quoted(word.strip()), Phrases.didYouMean(word.strip(), How.WORDS));
      }
    }
    Optional<How> chain = How.parse(text);
    if (chain.isEmpty()) {
      throw setting.wrong(
          "%s is not a valid combination. Combine only words that start with ignore-, and use each"
              + " once.",
          Phrases.quoted(text));
    }
    return chain.get();
  }
}
