package tagjoin.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.result.IngestedTable;
import tagjoin.plan.result.IngestedTable.FileRead;
import tagjoin.plan.result.IngestedTable.RejectCause;
import tagjoin.report.Report;
import tagjoin.report.advice.Advice;
import tagjoin.report.advice.JoinSummary;
import tagjoin.report.history.Night;
import tagjoin.report.page.Glossary.Term;
import tagjoin.report.summary.Reports;
import tagjoin.report.summary.RunSummary;
import tagjoin.spec.DatedPath;
import tagjoin.spec.JobSpec;
import tagjoin.spec.JoinType;
import tagjoin.spec.Side;
import tagjoin.validate.findings.KeyCount;
import tagjoin.validate.findings.SideFindings;

/**
 * Renders {@code _report.html}. This class builds a model of texts and numbers, and the Mustache
 * template {@code page.html} escapes them and lays them out.
 *
 * <p>The page is ordered for someone whose run went wrong: the verdict, what failed and what to do,
 * warnings and advice, where the rows went, and then the details.
 */
public final class Page {

  private static final int MOST_FILES = 30;
  private static final int MOST_WARNINGS = 20;

  private Page() {}

  /** Returns the page's HTML. {@code earlier} are the nights before this run, the latest first. */
  public static String of(RunSummary summary, List<Night> earlier) throws IOException {
    try (Reader template =
        new InputStreamReader(requireNonNull(Page.class.getResourceAsStream("page.html")), UTF_8)) {
      return Mustache.compiler()
          .emptyStringIsFalse(true)
          .withFormatter(Page::format)
          .compile(template)
          .execute(model(summary, earlier));
    }
  }

  /**
   * Writes a value of the model. Counts get separators, and messages show keys but no other data.
   */
  private static String format(Object value) {
    if (value instanceof Long count) {
      return Phrases.number(count);
    }
    return Phrases.visible(
        value instanceof Message message ? message.keysOnly() : value.toString());
  }

  private static Map<String, Object> model(RunSummary summary, List<Night> earlier) {
    List<JoinSummary> joins = summary.joins();
    List<Night> nights = new ArrayList<>(earlier);
    Report tonight = Reports.of(summary);
    nights.add(0, new Night(null, tonight));
    List<Object> tables = new ArrayList<>();
    List<Object> inputs = new ArrayList<>();
    List<Object> rejects = new ArrayList<>();
    for (String name : summary.tables().keySet()) {
      IngestedTable table = requireNonNull(summary.tables().get(name));
      tables.add(table(name, table, summary.filteredTable(name)));
      inputs.addAll(inputs(name, table.inputs()));
      table.causes().forEach(cause -> rejects.add(rejects(name, cause, summary)));
    }
    List<Object> stages = new ArrayList<>();
    summary.millis().forEach((name, millis) -> stages.add(stage(name, millis)));
    Stream<JoinSummary> compared = joins.stream().filter(JoinSummary::isCompared);

    Map<String, Object> page = new HashMap<>();
    page.put("job", summary.name());
    page.put("day", day(summary.job()));
    page.put("status", summary.status());
    page.put("verdict", verdict(summary));
    page.putAll(findings(summary));
    page.put("charts", Chart.all(nights));
    page.put(
        "has_waived", earlier.stream().anyMatch(night -> !night.report().accepted().isEmpty()));
    page.put("tables", tables);
    page.put("joins", joins.stream().map(join -> join(join, summary.status())).toList());
    page.put(
        "matches",
        joins.stream().filter(join -> !join.rules().isEmpty()).map(RulesSection::of).toList());
    page.put("comparisons", compared.map(ComparedSection::of).toList());
    page.put(
        "carries",
        joins.stream()
            .filter(join -> join.step().carry() != null)
            .map(
                join ->
                    OpenSection.of(
                        join.nameOf(Side.RIGHT),
                        tonight.carry().orElseThrow(),
                        requireNonNull(join.step().carry()).days()))
            .toList());
    page.put("rejects", rejects);
    page.put("inputs", inputs);
    page.put("receipts", summary.showCommands("OUT"));
    page.put("stages", stages);
    return withFlags(page);
  }

  /**
   * Adds {@code has_NAME} for each list in a model. Mustache repeats a section for each item of a
   * list, so the heading above a list needs a flag of its own.
   */
  private static Map<String, Object> withFlags(Map<String, Object> model) {
    Map<String, Object> flagged = new HashMap<>(model);
    model.forEach(
        (name, value) -> {
          if (value instanceof List<?> list) {
            flagged.put("has_" + name, !list.isEmpty());
          }
        });
    return flagged;
  }

  /** Returns the model of what the reader may have to act on, and of the checks. */
  private static Map<String, Object> findings(RunSummary summary) {
    // A failed check's finding is also one of the run's problems. Show it once, under its name.
    List<Message> problems = new ArrayList<>(summary.problems());
    CheckResult.FAILED.checksOf(summary).forEach(check -> problems.remove(check.finding()));
    List<Message> warnings = new ArrayList<>(summary.nothingMatches());
    warnings.addAll(summary.warnings());
    int more = warnings.size() - MOST_WARNINGS;

    Map<String, Object> model = new HashMap<>();
    model.put("stopped", !summary.problems().isEmpty());
    model.put("blocked", summary.status() == RunSummary.Status.BLOCKED);
    model.put("error_code", Objects.toString(summary.errorCode(), ""));
    model.put("problems", problems);
    model.put("warnings", warnings.stream().limit(MOST_WARNINGS).toList());
    model.put("warning_count", Phrases.count(warnings.size(), "warning"));
    model.put("more_warnings", more > 0 ? Phrases.count(more, "more warning") : "");
    model.put("advice", summary.advice());
    model.put("has_checks", !summary.checks().isEmpty());
    for (CheckResult result : CheckResult.values()) {
      model.put(result.toString(), result.model(summary));
      model.put(result + "_count", Phrases.count(result.checksOf(summary).size(), "check"));
    }
    return model;
  }

  private static Map<String, Object> stage(String name, long millis) {
    return Map.of("name", name, "meaning", Glossary.stage(name), "time", Phrases.seconds(millis));
  }

  private static String day(@Nullable JobSpec job) {
    if (job == null) {
      return "";
    }
    DatedPath dated = job.dated();
    StringJoiner words = new StringJoiner(", ");
    if (dated != null) {
      words.add(dated.day().format(DateTimeFormatter.ofPattern("EEEE uuuu-MM-dd", Locale.ENGLISH)));
    }
    job.params().entrySet().stream()
        .filter(param -> dated == null || !param.getKey().equals(dated.param()))
        .forEach(param -> words.add(param.toString()));
    return words.toString();
  }

  private static List<Object> inputs(String table, List<FileRead> files) {
    List<Object> rows = new ArrayList<>();
    files.stream()
        .limit(MOST_FILES)
        .forEach(file -> rows.add(input(table, file.name(), List.of(file))));
    if (files.size() > MOST_FILES) {
      List<FileRead> rest = files.subList(MOST_FILES, files.size());
      rows.add(input(table, Phrases.count(rest.size(), "more file") + ", in _report.json", rest));
    }
    return rows;
  }

  private static Map<String, Object> input(String table, String name, List<FileRead> files) {
    String size = Phrases.size(files.stream().mapToLong(FileRead::bytes).sum());
    long rows = files.stream().mapToLong(FileRead::rows).sum();
    return Map.of("table", table, "name", name, "size", size, "rows", rows);
  }

  private static String verdict(RunSummary summary) {
    List<JoinSummary> joins = summary.joins();
    return switch (summary.status()) {
      case PUBLISHED ->
          "Published " + Phrases.count(joins.get(joins.size() - 1).outputRows(), "row");
      case BLOCKED -> "Blocked: nothing was published";
      case FAILED, REFUSED ->
          summary.mayBePublished()
              ? "Failed: it may be published"
              : "Failed: nothing was published";
      case STAGED -> "Not published yet";
    };
  }

  private static Map<String, Object> table(String name, IngestedTable table, FilteredTable kept) {
    Bar bar = new Bar(table.read());
    bar.add("rows", kept.rows().count(), "Kept for the join");
    bar.add(
        new Term(
            "duplicate",
            "Duplicate",
            "Identical to a row that was kept. Saved in the _dropped folder."),
        kept.duplicate());
    bar.add(
        new Term(
            "superseded",
            "Replaced",
            "A later row has the same key. Saved in the _dropped folder."),
        kept.superseded());
    bar.add(
        new Term("filtered", "Filtered out", "Removed by the table's 'where' filter."),
        kept.filtered().count());
    bar.add(
        new Term("rejected", "Malformed", "Left out of the join. See Rejected rows, below."),
        table.rejected().count());
    bar.add(new Term("blank", "Empty line", "Has no values, or only separators."), table.blank());
    bar.add(
        new Term("skipped", "Not data", "A footer line, or left out by the skip_rows setting."),
        table.skipped());
    String total = Phrases.count(table.read(), "record") + " read";
    List<?> notes = table.forms().stream().limit(5).toList();
    return Map.of("name", name, "total", total, "parts", bar.segments(), "notes", notes);
  }

  private static Map<String, Object> join(JoinSummary join, RunSummary.Status status) {
    String written =
        status == RunSummary.Status.PUBLISHED
            ? "published"
            : "in the result, which was not published";
    return Map.of(
        "title",
        join.step().title(),
        "by_keys",
        join.done().ruleInputs().isEmpty(),
        "strategy",
        join.done().strategy() + " (" + join.done().reason() + ")",
        "written",
        Phrases.count(join.outputRows(), "row"),
        "written_to",
        join.step().parts() == null ? "passed to the next join" : written,
        "sides",
        Side.BOTH.stream().map(side -> side(join, side)).toList());
  }

  private static Map<String, Object> side(JoinSummary join, Side side) {
    SideFindings own = join.side(side);
    Bar bar = new Bar(own.rows());
    bar.add("matched", own.matched(), "Matched");
    bar.add(
        new Term(
            "open",
            "Waiting",
            "No match yet. Saved in the _open folder, and tried again on the next night."),
        own.open());
    own.reasons().forEach((reason, rows) -> bar.add(Glossary.unmatched(reason), rows));
    JoinType type = join.step().type();
    String tone =
        (side == Side.RIGHT && join.rules().isEmpty()) || type == JoinType.SEMI ? "idle" : "lost";
    Map<String, Object> model = new HashMap<>();
    model.put("name", join.nameOf(side));
    model.put("side", side.toString());
    model.put("total", Phrases.count(own.rows(), "row"));
    model.put("outcome", own.unmatched() == 0 ? "" : outcome(join, side));
    model.put("tone", own.unmatched() == 0 || type.keepsUnmatched(side) ? "" : tone);
    model.put("parts", bar.segments());
    model.put(
        "unmatched_keys", own.unmatchedKeys().keys().stream().map(key -> key(join, key)).toList());
    model.put(
        "repeated_keys", own.repeatedKeys().keys().stream().map(key -> key(join, key)).toList());
    model.put("repeats", repeats(join, own));
    return withFlags(model);
  }

  /**
   * Says what became of a side's unmatched rows. Unused rows of a lookup table are normal, whereas
   * left rows without a partner may be lost data.
   */
  private static String outcome(JoinSummary join, Side side) {
    String rows = Phrases.count(join.side(side).unmatched(), "row");
    if (join.step().type().keepsUnmatched(side)) {
      return rows + " had no match, but stayed in the result";
    }
    if (side == Side.RIGHT && join.rules().isEmpty()) {
      return rows + " unused, which is normal for a lookup table";
    }
    return join.step().type() == JoinType.SEMI
        ? rows + " left out of the result, since a semi join keeps only rows with a match"
        : rows + " lost: a row without a match is left out of the result";
  }

  private static String repeats(JoinSummary join, SideFindings side) {
    if (side.repeatedKeyCount() == 0) {
      // The versions of a key in an as-of join do not count as repeats, yet they look like them.
      return join.step().kind().rightVersions().isPresent() || join.step().runsAlone()
          ? ""
          : "No key is repeated.";
    }
    String keys = Phrases.count(side.repeatedKeyCount(), "key") + " with more than one row.";
    return side.addedRows() == 0
        ? keys
        : keys
            + " With one row per key, the result would be "
            + Phrases.count(side.addedRows(), "row")
            + " shorter.";
  }

  private static Map<String, Object> key(JoinSummary join, KeyCount key) {
    String place = join.placeOf(key.first()).toString();
    return Map.of(
        "key", Advice.show(key.key()),
        "rows", key.rows(),
        "partners", key.partners(),
        "place", place,
        "short_place", place.substring(place.lastIndexOf('/') + 1));
  }

  private static Map<String, Object> rejects(String table, RejectCause cause, RunSummary summary) {
    List<Message> first =
        cause.first().stream()
            .map(reject -> Message.of("%s: %s", summary.placeOf(reject.origin()), reject.problem()))
            .toList();
    return Map.of(
        "table",
        table,
        "reason",
        cause.reason(),
        "meaning",
        Glossary.rejected(cause.reason()),
        "count",
        cause.count(),
        "first",
        first);
  }
}
