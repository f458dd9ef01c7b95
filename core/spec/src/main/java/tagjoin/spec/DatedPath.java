package tagjoin.spec;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.CharUtils;
import tagjoin.data.text.Dates;

/**
 * An output path that contains the date of its night, as {@code out/${day}} does. A run uses it to
 * find the outputs of other nights.
 *
 * @param param the one parameter in the path that reads as a date
 * @param shape the date as it is written, with {@link #DIGIT} for each digit
 * @param template the path with the shape in place of the date
 * @param fromOut whether {@code --out} gave the path, so that another night needs another one
 */
public record DatedPath(
    String param, LocalDate day, String shape, Location template, boolean fromOut) {
  /** Stands for one digit of the date. It is a noncharacter, which no real path contains. */
  public static final char DIGIT = '\uFFFE';

  private static final Pattern DATE = Pattern.compile("\\d{4}([-/_.]?)\\d\\d\\1\\d\\d");
  private static final int DIGITS = 8;

  /**
   * Empty unless exactly one parameter reads as a date.
   *
   * @param params the parameters that occur in the path, with their values
   * @param pathWith builds the path with another value for one parameter
   */
  public static Optional<DatedPath> of(
      Map<String, String> params, boolean fromOut, BiFunction<String, String, Location> pathWith) {
    List<DatedPath> dated = new ArrayList<>();
    params.forEach(
        (name, value) -> {
          String shape = value.replaceAll("\\d", String.valueOf(DIGIT));
          read(value)
              .ifPresent(
                  day ->
                      dated.add(
                          new DatedPath(name, day, shape, pathWith.apply(name, shape), fromOut)));
        });
    return dated.size() == 1 ? Optional.of(dated.get(0)) : Optional.empty();
  }

  /** A parameter's value as a date, if it is one with the year first. */
  public static Optional<LocalDate> read(String value) {
    return DATE.matcher(value).matches() ? dayOf(value.replaceAll("\\D", "")) : Optional.empty();
  }

  /**
   * Reads digits as yyyyMMdd. A path may contain its date several times, so any further digits must
   * repeat the first eight.
   */
  public static Optional<LocalDate> dayOf(String digits) {
    String first = digits.substring(0, DIGITS);
    return Optional.of(first)
        .filter(day -> digits.equals(day.repeat(digits.length() / DIGITS)))
        .map(Dates::read);
  }

  /**
   * The digits that a name has where {@code shape} has {@link #DIGIT}. Empty unless it is otherwise
   * the same.
   */
  public static Optional<String> digitsIn(String name, String shape) {
    boolean fits =
        name.length() == shape.length()
            && IntStream.range(0, name.length())
                .allMatch(
                    at ->
                        shape.charAt(at) == DIGIT
                            ? CharUtils.isAsciiNumeric(name.charAt(at))
                            : shape.charAt(at) == name.charAt(at));
    return fits
        ? Optional.of(
            IntStream.range(0, name.length())
                .filter(at -> shape.charAt(at) == DIGIT)
                .mapToObj(at -> name.substring(at, at + 1))
                .collect(joining()))
        : Optional.empty();
  }

  /** The folder above the first name that changes with the date. */
  public Location table() {
    return template.above(name -> name.indexOf(DIGIT) >= 0);
  }

  /** The parameter's value for another night, written as tonight's is. */
  public String valueOn(LocalDate night) {
    String mark = shape.replace(String.valueOf(DIGIT), "");
    return night.toString().replace("-", mark.isEmpty() ? "" : mark.substring(1));
  }

  /** The path of another night, written as tonight's is. */
  public String pathOn(LocalDate night) {
    return template.written().replace(shape, valueOn(night));
  }

  /** The same path with each other way of writing its date. */
  public List<DatedPath> otherSpellings() {
    return Stream.of("", "-", "/", "_", ".")
        .map(mark -> String.join(mark, "dddd", "dd", "dd").replace('d', DIGIT))
        .filter(other -> !other.equals(shape))
        .map(
            other ->
                new DatedPath(
                    param,
                    day,
                    other,
                    new Location(template.base(), template.written().replace(shape, other)),
                    fromOut))
        .toList();
  }
}
