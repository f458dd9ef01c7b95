package tagjoin.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.result.IngestedTable;
import tagjoin.plan.result.IngestedTable.RejectCause;
import tagjoin.report.advice.Advice;
import tagjoin.report.advice.JoinSummary;
import tagjoin.report.history.Night;
import tagjoin.report.summary.Reports;
import tagjoin.report.summary.RunSummary;
import tagjoin.spec.DatedPath;
import tagjoin.spec.JobSpec;
import tagjoin.spec.JoinType;
import tagjoin.spec.Side;
import tagjoin.validate.check.Accepted;
import tagjoin.validate.findings.KeyCount;
import tagjoin.validate.findings.SideFindings;

/**
 * Renders {@code _report.html}. This class builds a model of texts and numbers, and the Mustache
 * template {@code page.html} escapes them and lays them out.
 */
public final class Page {

  private static final int MOST_FILES = 30;
  private static final Map<String, String> CHECK_LABELS =
      Map.of(
          "passed",
          "✓ passed",
          "unchecked",
          "– not checked",
          "accepted",
          "! accepted",
          "failed",
          "✗ failed");

  private Page() {}

  /** Returns the page's HTML. {@code earlier} are the nights before this run, the latest first. */
  public static String of(RunSummary summary, List<Night> earlier) throws IOException {
    try (Reader template =
        new InputStreamReader(requireNonNull(Page.class.getResourceAsStream("page.html")), UTF_8)) {
      return Mustache.compiler()
          .emptyStringIsFalse(true)
          .compile(template)
          .execute(model(summary, earlier));
    }
  }

  private static Map<String, Object> model(RunSummary summary, List<Night> earlier) {
    List<JoinSummary> joins = summary.joins();
    Map<String, Object> page = new HashMap<>();
    page.put("job", Phrases.visible(summary.name()));
    page.put("day", Phrases.visible(day(summary.job())));
    page.put(
        "charts",
        Chart.all(
            Stream.concat(Stream.of(new Night(null, Reports.of(summary))), earlier.stream())
                .toList()));
    page.put(
        "has_waived", earlier.stream().anyMatch(night -> !night.report().accepted().isEmpty()));
    page.put(
        "inputs",
        summary.tables().entrySet().stream()
            .flatMap(table -> inputs(table.getKey(), table.getValue().inputs()))
            .toList());
    page.put("status", summary.status().toString());
    page.put("verdict", verdict(summary));
    page.put(
        "problems",
        texts(
            Stream.concat(summary.nothingMatches().stream(), summary.problems().stream())
                .map(Message::keysOnly)));
    page.put("warnings", texts(summary.warnings().stream().limit(20).map(Message::keysOnly)));
    page.put(
        "tables",
        summary.tables().entrySet().stream()
            .map(
                table ->
                    table(table.getKey(), table.getValue(), summary.filteredTable(table.getKey())))
            .toList());
    page.put("joins", joins.stream().map(join -> join(join, summary.status())).toList());
    page.put(
        "comparisons",
        joins.stream().filter(JoinSummary::isCompared).map(ComparedSection::of).toList());
    page.put("receipts", texts(summary.showCommands("OUT").stream()));
    page.put(
        "checks",
        summary.checks().stream()
            .sorted(Comparator.comparing(Check::passed))
            .map(check -> check(check, summary.accepted()))
            .toList());
    page.put(
        "rejects",
        summary.tables().entrySet().stream()
            .flatMap(
                table ->
                    table.getValue().causes().stream()
                        .map(cause -> rejects(table.getKey(), cause, summary)))
            .toList());
    page.put(
        "stages",
        summary.millis().entrySet().stream()
            .map(stage -> Map.of("name", stage.getKey(), "time", Phrases.seconds(stage.getValue())))
            .toList());
    Stream.of("charts", "inputs", "tables", "joins", "receipts", "checks", "rejects", "stages")
        .forEach(list -> page.put("has_" + list, !List.of().equals(page.get(list))));
    return page;
  }

  private static String day(@Nullable JobSpec job) {
    if (job == null) {
      return "";
    }
    DatedPath dated = job.dated();
    return Stream.concat(
            Stream.ofNullable(dated)
                .map(
                    path ->
                        path.day()
                            .format(
                                DateTimeFormatter.ofPattern("EEEE uuuu-MM-dd", Locale.ENGLISH))),
            job.params().entrySet().stream()
                .filter(param -> dated == null || !param.getKey().equals(dated.param()))
                .map(Object::toString))
        .collect(Collectors.joining(", "));
  }

  private static Stream<Map<String, Object>> inputs(
      String table, List<IngestedTable.FileRead> files) {
    List<IngestedTable.FileRead> rest =
        files.subList(Math.min(files.size(), MOST_FILES), files.size());
    return Stream.concat(
        files.stream().limit(MOST_FILES).map(file -> input(table, file.name(), List.of(file))),
        rest.isEmpty()
            ? Stream.of()
            : Stream.of(
                input(table, Phrases.count(rest.size(), "more file") + ", in _report.json", rest)));
  }

  private static Map<String, Object> input(
      String table, String name, List<IngestedTable.FileRead> files) {
    return Map.of(
        "table",
        table,
        "name",
        Phrases.visible(name),
        "size",
        Phrases.size(files.stream().mapToLong(IngestedTable.FileRead::bytes).sum()),
        "rows",
        Phrases.number(files.stream().mapToLong(IngestedTable.FileRead::rows).sum()));
  }

  private static String verdict(RunSummary summary) {
    List<JoinSummary> joins = summary.joins();
    return switch (summary.status()) {
      case PUBLISHED ->
          "Published " + Phrases.count(joins.get(joins.size() - 1).outputRows(), "row");
      case BLOCKED -> "Blocked: nothing was published";
      case FAILED, REFUSED -> "Failed: nothing was published";
      case STAGED -> "Not published yet";
    };
  }

  private static Map<String, Object> table(
      String name, IngestedTable table, FilteredTable filteredTable) {
    long read = table.read();
    List<Map<String, Object>> parts =
        BarSegment.bar(
            read,
            Stream.of(
                new BarSegment("rows", filteredTable.rows().count(), ""),
                new BarSegment(
                    "duplicate",
                    filteredTable.duplicate(),
                    "Identical to a row that was kept; in _dropped."),
                new BarSegment(
                    "superseded",
                    filteredTable.superseded(),
                    "A later row has its key; in _dropped."),
                new BarSegment("filtered", filteredTable.filtered().count(), "Taken out by where."),
                new BarSegment(
                    "rejected", table.rejected().count(), "Malformed; kept in _rejected."),
                new BarSegment("blank", table.blank(), "Empty, or only separators."),
                new BarSegment("skipped", table.skipped(), "A footer, or dropped by skip_rows.")));

    return Map.of(
        "name",
        name,
        "total",
        Phrases.count(read, "record") + " read",
        "parts",
        parts,
        "notes",
        texts(table.forms().stream().limit(5).map(Object::toString)));
  }

  private static Map<String, Object> join(JoinSummary join, RunSummary.Status status) {
    List<String> advice = texts(Advice.onKeys(join).stream().map(Message::keysOnly));
    return Map.of(
        "title", Phrases.visible(join.step().title()),
        "strategy", join.done().strategy() + ": " + join.done().reason(),
        "written", Phrases.count(join.outputRows(), "row"),
        "written_to",
            join.step().parts() == null
                ? "passed to the next join"
                : status == RunSummary.Status.PUBLISHED ? "written" : "written, and held back",
        "sides", Side.BOTH.stream().map(side -> side(join, side)).toList(),
        "advice", advice,
        "has_advice", !advice.isEmpty());
  }

  private static Map<String, Object> side(JoinSummary join, Side side) {
    SideFindings own = join.side(side);
    Stream<BarSegment> unmatched =
        own.reasons().entrySet().stream()
            .map(
                reason ->
                    new BarSegment(
                        reason.getKey().toString(), reason.getValue(), reason.getKey().meaning()));
    List<Map<String, Object>> unmatchedKeys =
        own.unmatchedKeys().keys().stream().map(key -> key(join, key)).toList();

    return Map.of(
        "name",
        join.nameOf(side),
        "side",
        side.toString(),
        "total",
        Phrases.count(own.rows(), "row"),
        "fate",
        own.unmatched() == 0 ? "" : fate(join, side),
        "tone",
        own.unmatched() == 0 || join.step().type().keepsUnmatched(side)
            ? ""
            : side == Side.RIGHT || join.step().type() == JoinType.SEMI ? "idle" : "lost",
        "parts",
        BarSegment.bar(
            own.rows(),
            Stream.concat(Stream.of(new BarSegment("matched", own.matched(), "")), unmatched)),
        "unmatched_keys",
        unmatchedKeys,
        "has_unmatched_keys",
        !unmatchedKeys.isEmpty(),
        "repeated_keys",
        own.repeatedKeys().keys().stream().map(key -> key(join, key)).toList(),
        "repeats",
        repeats(own));
  }

  /**
   * Says what became of a side's unmatched rows. Unused rows of a lookup table are normal, whereas
   * left rows without a partner may be lost data.
   */
  private static String fate(JoinSummary join, Side side) {
    String rows = Phrases.count(join.side(side).unmatched(), "row");
    if (join.step().type().keepsUnmatched(side)) {
      return rows + " kept in the result, with no partner";
    }
    return side == Side.RIGHT
        ? rows + " unused, as is usual for a table that is looked up"
        : rows
            + (join.step().type() == JoinType.SEMI
                ? " with no partner, and so not selected"
                : " lost from the result, for want of a partner");
  }

  private static String repeats(SideFindings side) {
    String added =
        side.addedRows() == 0
            ? ""
            : ". With one row each, the result would have "
                + Phrases.count(side.addedRows(), "row")
                + " less";
    return side.repeatedKeyCount() == 0
        ? ""
        : Phrases.count(side.repeatedKeyCount(), "repeated key") + added + ".";
  }

  private static Map<String, Object> key(JoinSummary join, KeyCount key) {
    String place = Phrases.visible(join.placeOf(key.first()).toString());
    return Map.of(
        "key",
        Advice.show(key.key()).keysOnly(),
        "rows",
        Phrases.number(key.rows()),
        "partners",
        Phrases.number(key.partners()),
        "place",
        place,
        "short_place",
        place.substring(place.lastIndexOf('/') + 1));
  }

  private static Map<String, Object> check(Check check, Accepted accepted) {
    String result =
        !check.checked()
            ? "unchecked"
            : check.passed() ? "passed" : accepted.covers(check) ? "accepted" : "failed";
    return Map.of(
        "name", check.name(),
        "result", result,
        "label", requireNonNull(CHECK_LABELS.get(result)),
        "finding", Phrases.visible(check.finding().keysOnly()));
  }

  private static Map<String, Object> rejects(String table, RejectCause cause, RunSummary summary) {
    return Map.of(
        "table", table,
        "reason", cause.reason(),
        "count", Phrases.number(cause.count()),
        "first",
            texts(
                cause.first().stream()
                    .map(
                        reject ->
                            summary.placeOf(reject.origin())
                                + ": "
                                + reject.problem().keysOnly())));
  }

  private static List<String> texts(Stream<String> texts) {
    return texts.map(Phrases::visible).toList();
  }
}
