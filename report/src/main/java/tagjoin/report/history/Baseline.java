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
 * The expected value of a metric, such as a table's record count, against which {@link
 * HistoryChecker} compares tonight's.
 *
 * <ol>
 *   <li>If at least two earlier runs fell on the same weekday, it is the median of the last four of
 *       those.
 *   <li>Otherwise, if there are at least three earlier runs, it is the median of the last seven.
 *   <li>For a job whose output has no date, it is the value of the output being replaced.
 * </ol>
 *
 * <p>Runs in which the check was accepted are left out. Three such runs in a row reset the
 * baseline: they count, and the runs before them no longer do.
 *
 * @param basis which runs were used, as in "the last 4 Mondays"
 */
record Baseline(double value, String basis) {
  private static final int WEEKDAYS = 4;
  private static final int LEAST_WEEKDAYS = 2;
  private static final int RUNS = 7;
  private static final int LEAST_RUNS = 3;
  private static final int ACCEPTED_IN_A_ROW = 3;

  /** Returns the baseline of a metric, or empty if there are too few earlier runs. */
  static Optional<Baseline> of(
      History history,
      @Nullable LocalDate tonight,
      String check,
      Function<Night, Optional<? extends Number>> metric) {
    List<Night> recent = history.recent();
    if (tonight == null) {
      Stream<Night> nights = recent.stream().filter(night -> !night.accepted(check));
      return median(nights, metric, 1, 1, count -> "the output that this one replaces");
    }
    List<Night> inARow = latestAcceptedStreak(recent, check);
    // Three accepted runs on the same weekday also reset its baseline. A weekend has only two days
    // in a row, and would otherwise have to be accepted every week.
    List<Night> thatWeekday = history.on(tonight.getDayOfWeek());
    List<Night> weekAfterWeek = latestAcceptedStreak(thatWeekday, check);
    String weekdays =
        " " + tonight.getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH) + "s";
    Stream<Night> weekly = usable(thatWeekday, check, List.of(inARow, weekAfterWeek));
    Stream<Night> nightly = usable(recent, check, List.of(inARow));
    return median(
            weekly,
            metric,
            LEAST_WEEKDAYS,
            WEEKDAYS,
            count -> "the median of the last " + count + weekdays)
        .or(
            () ->
                median(
                    nightly,
                    metric,
                    LEAST_RUNS,
                    RUNS,
                    n -> "the median of the last " + n + " runs"));
  }

  /** Leaves out the nights before any of the streaks, and accepted nights that are in none. */
  private static Stream<Night> usable(List<Night> nights, String check, List<List<Night>> streaks) {
    List<Night> inAStreak = streaks.stream().flatMap(List::stream).toList();
    return nights.stream()
        .takeWhile(night -> streaks.stream().allMatch(streak -> isSince(streak, night)))
        .filter(night -> !night.accepted(check) || inAStreak.contains(night));
  }

  private static boolean isSince(List<Night> streak, Night night) {
    return streak.isEmpty() || !dayOf(night).isBefore(dayOf(streak.get(streak.size() - 1)));
  }

  private static LocalDate dayOf(Night night) {
    return requireNonNull(night.day());
  }

  private static List<Night> latestAcceptedStreak(List<Night> recent, String check) {
    for (int first = 0; first < recent.size(); first++) {
      List<Night> streak =
          recent.stream().skip(first).takeWhile(night -> night.accepted(check)).toList();
      if (streak.size() >= ACCEPTED_IN_A_ROW) {
        return streak;
      }
    }
    return List.of();
  }

  private static Optional<Baseline> median(
      Stream<Night> nights,
      Function<Night, Optional<? extends Number>> metric,
      int least,
      int most,
      IntFunction<String> basis) {
    double[] values =
        nights
            .map(metric)
            .flatMap(Optional::stream)
            .limit(most)
            .mapToDouble(Number::doubleValue)
            .sorted()
            .toArray();
    if (values.length < least) {
      return Optional.empty();
    }
    double median = (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
    return Optional.of(new Baseline(median, basis.apply(values.length)));
  }
}
