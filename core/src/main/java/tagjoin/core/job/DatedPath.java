package tagjoin.core.job;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import tagjoin.core.text.Dates;

/**
 * An output's path that holds the date of its night, and so tells where the other nights are.
 *
 * @param param the one parameter in the path that reads as a date
 * @param shape the date as it is written, with {@link #DIGIT} for each digit
 * @param template the path with the shape in place of the date
 */
public record DatedPath(String param, LocalDate day, String shape, Location template) {
  /** No path has it. */
  public static final char DIGIT = '\uFFFE';

  private static final Pattern DATE = Pattern.compile("\\d{4}([-/_.]?)\\d\\d\\1\\d\\d");
  private static final int DIGITS = 8;

  /**
   * Empty unless exactly one parameter reads as a date.
   *
   * @param params the values of those that the path has
   * @param pathWith gives the path with another value for one of them
   */
  public static Optional<DatedPath> of(
      Map<String, String> params, BiFunction<String, String, Location> pathWith) {
    List<DatedPath> dated = new ArrayList<>();
    params.forEach(
        (name, value) -> {
          String shape = value.replaceAll("\\d", String.valueOf(DIGIT));
          Optional.of(value)
              .filter(DATE.asMatchPredicate())
              .flatMap(date -> dayOf(date.replaceAll("\\D", "")))
              .ifPresent(
                  day -> dated.add(new DatedPath(name, day, shape, pathWith.apply(name, shape))));
        });
    return dated.size() == 1 ? Optional.of(dated.get(0)) : Optional.empty();
  }

  /** The day that some digits start with, if the rest only repeat it. */
  public static Optional<LocalDate> dayOf(String digits) {
    String first = digits.substring(0, DIGITS);
    return Optional.of(first)
        .filter(day -> digits.equals(day.repeat(digits.length() / DIGITS)))
        .map(Dates::read);
  }

  /** The date as the parameter has it. */
  public String written() {
    String text = shape;
    for (char digit : DateTimeFormatter.BASIC_ISO_DATE.format(day).toCharArray()) {
      text = text.replaceFirst(String.valueOf(DIGIT), String.valueOf(digit));
    }
    return text;
  }

  /** The folder above the first name that changes with the date. */
  public Location table() {
    return template.above(name -> name.indexOf(DIGIT) >= 0);
  }
}
