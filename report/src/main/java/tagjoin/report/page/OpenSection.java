package tagjoin.report.page;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import tagjoin.common.message.Phrases;
import tagjoin.report.Report;

/**
 * Builds the template's model for the page's section on the rows that wait, with their chart by
 * age.
 */
final class OpenSection {
  private static final int MOST_BARS = 10;

  private OpenSection() {}

  static Map<String, Object> of(String table, Report.Carry carry, int days) {
    // Each bar covers several days where one for each would be too many.
    int width = carry.oldest() / MOST_BARS + 1;
    long[] rows = new long[carry.open() == 0 ? 0 : carry.oldest() / width + 1];
    carry.openByAge().forEach((age, count) -> rows[age / width] += count);
    long most = Arrays.stream(rows).max().orElse(0);
    List<?> bars =
        IntStream.range(0, rows.length)
            .mapToObj(
                i ->
                    Map.of(
                        "age",
                        ages(i * width, (i + 1) * width - 1),
                        "rows",
                        rows[i],
                        "percent",
                        (int) Math.ceil(100.0 * rows[i] / most)))
            .toList();
    return Map.of(
        "table", table,
        "limit", Phrases.count(days, "day"),
        "from", Objects.toString(carry.from(), ""),
        "brought", carry.brought(),
        "expired", carry.expired(),
        "open", carry.open(),
        "has_ages", !bars.isEmpty(),
        "ages", bars);
  }

  private static String ages(int first, int last) {
    if (first < last) {
      return first + " to " + last + " days";
    }
    return first == 0 ? "New tonight" : Phrases.count(first, "day");
  }
}
