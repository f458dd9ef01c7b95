package tagjoin.spec.yaml;

import static java.util.stream.Collectors.joining;

import java.util.Objects;
import java.util.Optional;
import tagjoin.common.message.Phrases;
import tagjoin.data.text.DatePattern;
import tagjoin.data.text.Notation;

/**
 * Reads the notation of dates or numbers. A key and a column's type use the same settings for it.
 */
final class NotationSettings {
  private NotationSettings() {}

  /** {@code prefix} is what the names of the settings start with, such as "left_". */
  static Notation read(Section section, String prefix) {
    String pattern =
        section
            .optional(prefix + "pattern")
            .map(
                s ->
                    s.parsed(
                        "a pattern with a year, a month and a day, such as dd/MM/yyyy, where only"
                            + " the month is in capitals",
                        text -> Optional.of(text).filter(DatePattern::isValid)))
            .orElse(null);
    Character thousands =
        section.optional(prefix + "thousands").map(s -> oneOf(s, ".,' ")).orElse(null);
    char decimal =
        section
            .optional(prefix + "decimal")
            .map(s -> oneOf(s, ".,"))
            .orElse(Objects.equals(thousands, '.') ? ',' : '.');
    if (Objects.equals(thousands, decimal)) {
      throw section
          .required(prefix + "thousands")
          .wrong("The thousands mark is also the decimal mark. Change one.");
    }
    boolean shortYear = pattern != null && DatePattern.hasShortYear(pattern);
    return new Notation(
        pattern,
        shortYear ? firstYear(section, section.required(prefix + "pattern")) : null,
        decimal,
        thousands);
  }

  private static int firstYear(Section section, Setting pattern) {
    return section
        .optional("first_year")
        .orElseThrow(
            () ->
                pattern.wrong(
                    Phrases.quoted(pattern.text())
                        + " has a year of two digits, and its century is never guessed. Add"
                        + " first_year beside it: with first_year: 1950, 50 is 1950 and 49 is"
                        + " 2049."))
        .parsed(
            "a year of four digits, such as 1950",
            text ->
                Optional.of(text)
                    .filter(year -> year.matches("[1-9]\\d{3}"))
                    .map(Integer::valueOf));
  }

  private static char oneOf(Setting setting, String marks) {
    String wanted = marks.chars().mapToObj(c -> "\"" + (char) c + "\"").collect(joining(" or "));
    return setting.parsed(
        wanted,
        text ->
            Optional.of(text)
                .filter(t -> t.length() == 1 && marks.contains(t))
                .map(t -> t.charAt(0)));
  }
}
