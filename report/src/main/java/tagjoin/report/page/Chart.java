package tagjoin.report.page;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.common.message.Phrases;
import tagjoin.report.Report;
import tagjoin.report.history.Night;

/**
 * An SVG bar chart of one metric over the last nights. Tonight's bar is the last.
 *
 * @param format formats a value for display
 */
record Chart(
    String title,
    Function<Night, Optional<? extends Number>> metric,
    DoubleFunction<String> format) {
  // The picture is 30 steps wide, as in the template's viewBox.
  private static final int STEP = 10;
  private static final int NIGHTS = 30;
  private static final int HEIGHT = 60;

  /**
   * Returns the template's model of every chart, or none on a job's first night. {@code nights}
   * start with tonight and go back.
   */
  static List<Map<String, Object>> all(List<Night> nights) {
    Report tonight = nights.get(0).report();
    List<Chart> charts = new ArrayList<>();
    DoubleFunction<String> number = value -> Phrases.number(Math.round(value));
    for (String table : tonight.tables().keySet()) {
      charts.add(new Chart("Records read from " + table, night -> night.read(table), number));
    }
    DoubleFunction<String> percent = value -> String.format(Locale.ROOT, "%.1f%%", value);
    for (Report.Join join : tonight.joins()) {
      charts.add(
          new Chart(
              "Rows with a match in " + join.table(),
              night -> night.matched(join.table()),
              percent));
    }
    charts.add(new Chart("Rows that wait", Night::open, number));
    return charts.stream()
        .filter(chart -> nights.size() > 1 && chart.metric.apply(nights.get(0)).isPresent())
        .map(chart -> chart.model(nights))
        .toList();
  }

  private Map<String, Object> model(List<Night> nights) {
    List<Night> shown = nights.stream().filter(night -> metric.apply(night).isPresent()).toList();
    DoubleSummaryStatistics earlier =
        shown.stream().skip(1).mapToDouble(this::valueOf).summaryStatistics();
    double top = Math.max(1, Math.max(earlier.getMax(), valueOf(shown.get(0))));
    String extremes =
        Stream.of(earlier.getMin(), earlier.getMax())
            .map(format::apply)
            .distinct()
            .collect(joining(" to "));
    String range =
        earlier.getCount() == 0
            ? ""
            : Phrases.count(earlier.getCount(), "earlier run") + ": " + extremes;
    List<?> bars =
        IntStream.range(0, shown.size()).mapToObj(back -> bar(shown.get(back), back, top)).toList();
    String now = format.apply(valueOf(shown.get(0)));
    return Map.of("title", title, "now", now, "range", range, "bars", bars);
  }

  private Map<String, Object> bar(Night night, int back, double top) {
    int x = (NIGHTS - 1 - back) * STEP + 1;
    int height = (int) Math.max(1, Math.round(HEIGHT * valueOf(night) / top));
    String kind =
        back == 0 ? "tonight" : night.report().accepted().isEmpty() ? "earlier" : "waived";
    String label = (back == 0 ? "This run" : night.name()) + ": " + format.apply(valueOf(night));
    return Map.of("x", x, "y", HEIGHT - height, "height", height, "kind", kind, "label", label);
  }

  private double valueOf(Night night) {
    return metric.apply(night).orElseThrow().doubleValue();
  }
}
