package tagjoin.report.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tagjoin.common.message.Phrases;
import tagjoin.report.page.Glossary.Term;

/** A stacked bar on the page, which splits {@code total} rows into segments. */
record Bar(long total, List<Map<String, Object>> segments) {
  Bar(long total) {
    this(total, new ArrayList<>());
  }

  /** Adds a segment for the rows that went well, whose label needs no explanation. */
  void add(String kind, long rows, String label) {
    add(new Term(kind, label, ""), rows);
  }

  /** Adds a segment, unless it has no rows. */
  void add(Term term, long rows) {
    if (rows > 0) {
      segments.add(
          Map.of(
              "kind", term.name(),
              "label", term.label(),
              "meaning", term.meaning(),
              "weight", Long.toString(rows),
              "rows", rows,
              "share", Phrases.share(rows, total)));
    }
  }
}
