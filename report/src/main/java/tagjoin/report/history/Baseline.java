package tagjoin.report.history;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a figure usually is: the median of the last four runs on that weekday if there are two, or
 * else of the last seven if there are three.
 *
 * @param basis which runs those are, for people
 */
public record Baseline(double value, String basis) {
  private static final int WEEKDAYS = 4;
  private static final int LEAST_WEEKDAYS = 2;
  private static final int RUNS = 7;
  private static final int LEAST_RUNS = 3;
  private static final int ACCEPTED_IN_A_ROW = 3;

  /**
   * A figure for which {@code check} was accepted is left out, unless it has become the new normal.
   */
  static Optional<Baseline> of(
      History history,
      @Nullable LocalDate tonight,
      String check,
      Function<Night, Optional<? extends Number>> figure) {
    List<Night> recent = history.recent();
    if (tonight == null) {
      return median(
          recent.stream().filter(night -> !night.accepted(check)),
          figure,
          1,
          1,
          count -> "the output that this one replaces");
    }
    List<Night> inARow = latestRunOfAccepted(recent, check);
    // Weekends come only two in a row, and would otherwise have to be accepted for ever.
    List<Night> thatWeekday = history.on(tonight.getDayOfWeek());
    List<Night> weekAfterWeek = latestRunOfAccepted(thatWeekday, check);
    Stream<Night> weekdays =
        thatWeekday.stream()
            .takeWhile(night -> isSince(inARow, night) && isSince(weekAfterWeek, night))
            .filter(
                night ->
                    !night.accepted(check)
                        || inARow.contains(night)
                        || weekAfterWeek.contains(night));
    Stream<Night> nights =
        recent.stream()
            .takeWhile(night -> isSince(inARow, night))
            .filter(night -> !night.accepted(check) || inARow.contains(night));
    String weekday = tonight.getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH);
    return median(
            weekdays,
            figure,
            LEAST_WEEKDAYS,
            WEEKDAYS,
            count -> "the last " + count + " " + weekday + "s")
        .or(
            () ->
                median(nights, figure, LEAST_RUNS, RUNS, count -> "the last " + count + " nights"));
  }

  private static boolean isSince(List<Night> run, Night night) {
    return run.isEmpty() || !dayOf(night).isBefore(dayOf(run.get(run.size() - 1)));
  }

  private static LocalDate dayOf(Night night) {
    return requireNonNull(night.day());
  }

  private static List<Night> latestRunOfAccepted(List<Night> recent, String check) {
    for (int first = 0; first < recent.size(); first++) {
      List<Night> run =
          recent.stream().skip(first).takeWhile(night -> night.accepted(check)).toList();
      if (run.size() >= ACCEPTED_IN_A_ROW) {
        return run;
      }
    }
    return List.of();
  }

  private static Optional<Baseline> median(
      Stream<Night> nights,
      Function<Night, Optional<? extends Number>> figure,
      int least,
      int most,
      IntFunction<String> basis) {
    double[] values =
        nights
            .map(figure)
            .flatMap(Optional::stream)
            .limit(most)
            .mapToDouble(Number::doubleValue)
            .sorted()
            .toArray();
    return values.length < least
        ? Optional.empty()
        : Optional.of(
            new Baseline(
                (values[(values.length - 1) / 2] + values[values.length / 2]) / 2,
                basis.apply(values.length)));
  }
}
