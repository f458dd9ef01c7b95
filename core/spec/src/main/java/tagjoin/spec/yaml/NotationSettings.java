package tagjoin.spec.yaml;

import static java.util.stream.Collectors.joining;

import java.util.Objects;
import tagjoin.common.message.Phrases;
import tagjoin.data.text.DatePattern;
import tagjoin.data.text.Notation;

/**
 * Reads the notation of dates or numbers. A key and a column's type use the same settings for it.
 */
final class NotationSettings {
  private static final String PATTERN =
      "a pattern with a year, a month and a day, such as dd/MM/yyyy, where only the month is in"
          + " capitals";

  private NotationSettings() {}

  /** {@code prefix} is what the names of the settings start with, such as "left_". */
  static Notation read(Section section, String prefix) {
    String pattern =
        section.read(prefix + "pattern", s -> s.checked(PATTERN, DatePattern::isValid));
    Character thousands = section.read(prefix + "thousands", s -> oneOf(s, ".,' "));
    char implied = Objects.equals(thousands, '.') ? ',' : '.';
    char decimal = section.read(prefix + "decimal", s -> oneOf(s, ".,"), implied);
    if (Objects.equals(thousands, decimal)) {
      throw section.wrong(
          prefix + "thousands", "The thousands mark is also the decimal mark. Change one.");
    }
    boolean shortYear = pattern != null && DatePattern.hasShortYear(pattern);
    return new Notation(
        pattern,
        shortYear ? firstYear(section, section.required(prefix + "pattern")) : null,
        decimal,
        thousands);
  }

  private static int firstYear(Section section, Setting pattern) {
    if (!section.has("first_year")) {
      throw pattern.wrong(
          "%s has a two-digit year, and tagjoin does not guess the century. Add first_year beside"
              + " it: with first_year: 1950, 50 is 1950 and 49 is 2049.",
          Phrases.quoted(pattern.text()));
    }
    Setting year = section.required("first_year");
    return Integer.parseInt(
        year.checked("a year of four digits, such as 1950", text -> text.matches("[1-9]\\d{3}")));
  }

  private static char oneOf(Setting setting, String marks) {
    String wanted = marks.chars().mapToObj(c -> "\"" + (char) c + "\"").collect(joining(" or "));
    return setting.checked(wanted, text -> text.length() == 1 && marks.contains(text)).charAt(0);
  }
}
