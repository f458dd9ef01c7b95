package tagjoin.report.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tagjoin.common.message.Phrases;

/** A stacked bar on the page, which splits {@code total} rows into segments. */
record Bar(long total, List<Map<String, Object>> segments) {
  Bar(long total) {
    this(total, new ArrayList<>());
  }

  /** Adds a segment, unless it has no rows. Its {@code kind} is also its CSS class. */
  void add(String kind, long rows, String meaning) {
    if (rows > 0) {
      String weight = Long.toString(rows);
      String share = Phrases.share(rows, total);
      segments.add(
          Map.of("kind", kind, "weight", weight, "rows", rows, "share", share, "meaning", meaning));
    }
  }
}
