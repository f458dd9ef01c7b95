package tagjoin.report.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.validate.check.Verdict;

class HistoryCheckerTest {
  private static final LocalDate MONDAY = LocalDate.of(2026, 1, 5);

  private final Almanac nights = new Almanac("max_change: 30%");

  private void fill(int days, long rows) {
    IntStream.range(0, days).forEach(day -> nights.run(MONDAY.plusDays(day), rows, false));
  }

  private boolean blocks(int day, long rows, boolean accept) {
    return Almanac.blocks(nights.run(MONDAY.plusDays(day), rows, accept));
  }

  @ParameterizedTest
  @CsvSource({"2, 1, false", "3, 700, false", "3, 699, true", "3, 1300, false", "3, 1301, true"})
  void changeIsJudgedFromThreeNightsOn(int earlier, long rows, boolean blocks) {
    fill(earlier, 1000);

    assertThat(blocks(earlier, rows, false)).isEqualTo(blocks);
  }

  @Test
  void acceptedCountStaysOutOfTheUsualUntilThreeComeInARow() {
    fill(28, 1000);

    assertThat(List.of(blocks(28, 3000, true), blocks(29, 3000, true), blocks(30, 1000, false)))
        .containsExactly(true, true, false);
    assertThat(List.of(blocks(31, 3000, true), blocks(32, 3000, true), blocks(33, 3000, true)))
        .containsOnly(true);
    assertThat(blocks(34, 1000, false)).isTrue();
    assertThat(IntStream.range(34, 100).mapToObj(day -> blocks(day, 3000, false)))
        .containsOnly(false);
  }

  @ParameterizedTest
  @CsvSource({"0.873, 1", "0.874, 0"})
  void fallOfTenPointsInTheMatchedShareWarns(double matched, int warnings) {
    IntStream.range(0, 3)
        .forEach(day -> nights.run(MONDAY.plusDays(day), 1000, 0.973, "" + day, false));

    Verdict verdict = nights.run(MONDAY.plusDays(3), 1000, matched, "new", false);

    assertThat(verdict.warnings()).hasSize(warnings);
    assertThat(Almanac.blocks(verdict)).isFalse();
  }

  @Test
  void runReadsAFewReportsHoweverManyThereAre() {
    fill(400, 1000);
    nights.reportsRead = 0;

    assertThat(blocks(400, 1, false)).isTrue();
    assertThat(nights.reportsRead).isEqualTo(29 + 8);
  }

  /** What a year's nights came to. */
  private record Year(
      int good,
      int goodWarned,
      int goodBlocked,
      int cut,
      int cutCaught,
      int repeated,
      int repeatedCaught) {}

  /**
   * Weekends have a third of the rows, eight holidays half, and a month's last day half as many
   * more. Rows grow by half over the year, and vary by 6%. One night in 25 is cut at random, and
   * one in 50 has the file of the night before. A night that blocks is put right, or accepted if it
   * was good.
   */
  private static Year simulate(String checks) {
    Random random = new Random(2026);
    Almanac year = new Almanac(checks);
    List<String> holidays =
        List.of("04-03", "04-06", "05-01", "05-14", "05-25", "12-24", "12-25", "12-31");
    List<String> outcomes = new ArrayList<>();
    long lastRows = 0;
    for (LocalDate day = LocalDate.of(2026, 1, 1); day.getYear() == 2026; day = day.plusDays(1)) {
      double rows = 100_000 * (1 + day.getDayOfYear() / 730.0) * (1 + 0.06 * random.nextGaussian());
      rows *=
          day.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) > 0
              ? 1 / 3.0
              : holidays.contains(day.toString().substring(5)) ? 0.5 : 1;
      rows *= day.getDayOfMonth() == day.lengthOfMonth() ? 1.5 : 1;
      int dice = day.getDayOfYear() > 14 ? random.nextInt(50) : 49;
      String kind = dice < 2 ? "cut" : dice == 2 ? "repeated" : "good";
      long arrived =
          kind.equals("cut")
              ? Math.round(rows * (0.05 + 0.9 * random.nextDouble()))
              : kind.equals("good") ? Math.round(rows) : lastRows;
      Verdict verdict =
          year.run(
              day,
              arrived,
              0.97 + 0.01 * random.nextGaussian(),
              day.minusDays(kind.equals("repeated") ? 1 : 0).toString(),
              kind.equals("good"));
      outcomes.add(
          kind
              + (Almanac.blocks(verdict)
                  ? " blocked"
                  : verdict.warnings().isEmpty() ? " passed" : " warned"));
      lastRows = Math.round(rows);
      if (Almanac.blocks(verdict) && !kind.equals("good")) {
        year.run(day, lastRows, 0.97, day.toString(), true);
      }
    }
    ToIntFunction<String> count =
        regex -> (int) outcomes.stream().filter(outcome -> outcome.matches(regex)).count();
    return new Year(
        count.applyAsInt("good.*"),
        count.applyAsInt("good warned"),
        count.applyAsInt("good blocked"),
        count.applyAsInt("cut.*"),
        count.applyAsInt("cut (warned|blocked)"),
        count.applyAsInt("repeated.*"),
        count.applyAsInt("repeated blocked"));
  }

  /** The manual gives these figures. */
  @Test
  void yearOfNights() {
    assertThat(List.of(simulate(""), simulate("max_change: 30%")))
        .containsExactly(new Year(339, 18, 0, 21, 11, 5, 5), new Year(339, 0, 23, 21, 13, 5, 5));
  }

  @Test
  void quietWeekendsAreLearntOnceThreeWereAccepted() {
    assertThat(
            IntStream.range(0, 140)
                .filter(day -> blocks(day, day % 7 < 5 ? 1000 : 200, true))
                .boxed()
                .toList())
        .containsExactly(5, 6, 12, 13, 19, 20);
  }

  @Test
  void weekdaysNewLevelIsNotForgotten() {
    fill(56, 1000);

    assertThat(
            IntStream.range(56, 210)
                .filter(day -> blocks(day, day % 7 == 5 ? 300 : 1000, true))
                .boxed()
                .toList())
        .containsExactly(61, 68, 75);
  }
}
