package tagjoin.report.page;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tagjoin.common.message.Phrases;

/** One segment of a stacked bar on the page. Its {@code kind} is also its CSS class. */
record BarSegment(String kind, long rows, String meaning) {
  static List<Map<String, Object>> bar(long total, Stream<BarSegment> parts) {
    return parts
        .filter(part -> part.rows() > 0)
        .map(
            part ->
                Map.<String, Object>of(
                    "kind",
                    part.kind(),
                    "weight",
                    part.rows(),
                    "rows",
                    Phrases.number(part.rows()),
                    "share",
                    Phrases.share(part.rows(), total),
                    "meaning",
                    part.meaning()))
        .toList();
  }
}
