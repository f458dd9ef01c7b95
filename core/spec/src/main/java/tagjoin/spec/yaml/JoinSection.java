package tagjoin.spec.yaml;

import java.util.List;
import java.util.Locale;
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
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;

/** Reads an entry of {@code joins}. */
final class JoinSection {
  static final List<String> SETTINGS =
      List.of("table", "type", "on", "as_of", "compare", "strategy", "checks");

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
    AsOf asOf = join.optional("as_of").map(AsOfSection::read).orElse(null);
    List<Setting> on =
        asOf == null
            ? join.required("on").items()
            : join.optional("on").map(Setting::items).orElse(List.of());
    if (on.isEmpty() && asOf == null) {
      throw join.required("on").wrong("'on' is empty. List the key columns.");
    }
    JoinType type = join.optional("type").map(s -> s.choice(JoinType.class)).orElse(JoinType.INNER);
    if (asOf != null && type.keepsUnmatched(Side.RIGHT)) {
      throw join.required("type")
          .wrong(
              "With 'as_of', the type is inner, left, semi or anti. The right's unused rows are in"
                  + " _unmatched.");
    }

    Compare compare = join.optional("compare").map(CompareSection::read).orElse(null);
    if (compare != null && !type.writesPairs()) {
      throw join.required("type")
          .wrong("'compare' needs pairs of rows, so the type is inner, left, right or full.");
    }
    return new JoinSpec(
        table,
        type,
        on.stream()
            .map(key -> key.isText() ? shortForm(key) : longForm(key.section(KEY), null))
            .toList(),
        join.optional("strategy").map(s -> s.choice(Strategy.class)).orElse(Strategy.AUTO),
        ChecksSection.ofJoin(join),
        asOf,
        compare,
        join.whole().place());
  }

  static KeySpec shortForm(Setting key) {
    Matcher parts = SHORT_FORM.matcher(key.text());
    if (!parts.matches()) {
      throw key.wrong(
          Phrases.quoted(key.text())
              + " is not LEFT[=RIGHT][:HOW]. For a name that holds '=' or ':', write"
              + " {left: NAME, right: NAME, how: text}.");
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
        new KeyColumn(
            left, onLeft, key.optional("left_prefix").map(Setting::nonEmptyText).orElse(null)),
        new KeyColumn(
            key.optional("right").map(Setting::text).orElse(left),
            onRight,
            key.optional("right_prefix").map(Setting::nonEmptyText).orElse(null)),
        how,
        key.optional("nulls").map(s -> s.choice(KeyNulls.class)).orElse(null),
        key.whole().place());
  }

  static How how(Setting setting, String text) {
    for (String word : text.split(":", -1)) {
      if (!How.WORDS.contains(word.strip().toLowerCase(Locale.ROOT))) {
        throw setting.wrong(
            Phrases.quoted(word.strip())
                + " is not a known way to compare. "
                + Phrases.didYouMean(word.strip(), How.WORDS));
      }
    }
    return How.parse(text)
        .orElseThrow(
            () ->
                setting.wrong(
                    Phrases.quoted(text)
                        + " is no chain. Only words that start with ignore- go together, each"
                        + " once."));
  }
}
