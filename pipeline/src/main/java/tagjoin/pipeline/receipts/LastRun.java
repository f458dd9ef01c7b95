package tagjoin.pipeline.receipts;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.receipt.Receipts;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.report.Report;
import tagjoin.report.json.ReportFiles;
import tagjoin.report.summary.RunSummary;
import tagjoin.spec.Side;
import tagjoin.storage.StoredFile;

/**
 * Finds the receipts that {@code tagjoin show} prints for an output's path. If a run stopped after
 * the output was published, they are that run's. Otherwise they are the output's own.
 *
 * @param notices lines that tell the user which run was chosen
 */
public record LastRun(RunFiles files, List<String> notices) {
  private Report report() {
    return files.report();
  }

  public static LastRun of(Committer output) throws IOException {
    String out = output.name();
    Optional<RunFiles> published = output.published();
    Optional<RunFiles> stopped = output.stopped();
    List<String> notices = new ArrayList<>();
    if (stopped.isPresent()) {
      Report report = stopped.get().report();
      String ending =
          "The last run "
              + (report.status().equals(RunSummary.Status.BLOCKED.toString())
                  ? "was blocked"
                  : "failed");
      if (!report.files().isEmpty()) {
        String older = ", not those of the older output in " + out;
        notices.add(ending + ". These are its rows" + (published.isPresent() ? older : "") + ".");
        return new LastRun(stopped.get(), notices);
      }
      if (published.isEmpty()) {
        throw TagjoinException.wrongJob(
            "%s and saved no rows to show, and %s is not published. The cause: %s",
            ending, out, String.valueOf(report.error()));
      }
      notices.add(ending + " and saved no rows to show. These are the rows of the older output.");
    }
    if (published.isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s holds no output of tagjoin's, and you have no blocked run for that path. Give the"
              + " job's output path, or its job file and -p.",
          out);
    }
    return new LastRun(published.get(), notices);
  }

  /** One side of the join with {@code table}, which may be null if the job has only one join. */
  public ReceiptTable unmatched(@Nullable String table, Side side) throws IOException {
    List<String> tables = report().joins().stream().map(Report.Join::table).toList();
    refuseIfNotJoined();
    if (table == null ? tables.size() > 1 : !tables.contains(table)) {
      throw TagjoinException.wrongJob(
          "%s Give --table with a join's right table: %s. By default, you get the left rows that"
              + " found no partner in that table.",
          table == null
              ? "The job has several joins."
              : "No join has " + Phrases.quoted(table) + " on its right.",
          Phrases.some(tables));
    }
    Report.Join join = report().joins().get(table == null ? 0 : tables.indexOf(table));
    return receipts(
        Receipts.unmatched(join.table(), side), side.pick(join.left(), join.right()).unmatched());
  }

  /** What {@code table} rejected. It may be null unless several tables rejected rows. */
  public ReceiptTable rejected(@Nullable String table) throws IOException {
    String name =
        choose(table, report().tables().keySet(), "rejected", own -> countsOf(own).rejected());
    return receipts(Receipts.rejected(name), countsOf(name).rejected());
  }

  /**
   * What the {@code unique} of {@code table} dropped. It may be null unless several dropped rows.
   */
  public ReceiptTable dropped(@Nullable String table) throws IOException {
    refuseIfNotJoined();
    List<String> withUnique =
        report().tables().keySet().stream()
            .filter(name -> !filesIn(Receipts.dropped(name)).isEmpty())
            .toList();
    if (withUnique.isEmpty()
        || (table != null && report().tables().containsKey(table) && !withUnique.contains(table))) {
      throw TagjoinException.wrongJob(
          "%s 'unique', so no row was dropped. Rows that 'where' takes out are counted, but not"
              + " kept without keep_filtered.",
          table == null ? "No table of the job has" : "Table " + Phrases.quoted(table) + " has no");
    }
    String name = choose(table, withUnique, "dropped", report()::droppedRows);
    return receipts(Receipts.dropped(name), report().droppedRows(name));
  }

  /** One side's rows that wait for a later night. {@code table} is null or the join's right one. */
  public ReceiptTable open(@Nullable String table, Side side) throws IOException {
    refuseIfNotJoined();
    Report.Carry carry =
        report()
            .carry()
            .orElseThrow(
                () ->
                    TagjoinException.wrongJob(
                        "No join of the job has 'carry', so no row is open."));
    if (table != null
        && report().joins().stream()
            .noneMatch(join -> join.carry() != null && join.table().equals(table))) {
      throw TagjoinException.wrongJob(
          "The join with 'carry' does not have %s on its right. Leave out --table: you get the open"
              + " left rows, or with --side right the others.",
          Phrases.quoted(table));
    }
    if (side == Side.RIGHT && carry.right() == null) {
      throw TagjoinException.wrongJob(
          "Right rows wait only in a join with 'match', and the job has none.");
    }
    return receipts(Receipts.open(side), side.pick(carry.ofLeft(), carry.ofRight()).open());
  }

  /** The differing cells of the join with {@code table}. It may be null if only one compares. */
  public ReceiptTable different(@Nullable String table) throws IOException {
    refuseIfNotJoined();
    Map<String, Report.Compared> compared = new LinkedHashMap<>();
    for (Report.Join join : report().joins()) {
      if (join.compare() != null) {
        compared.put(join.table(), join.compare());
      }
    }
    if (compared.isEmpty()) {
      throw TagjoinException.wrongJob(
          "No join of the job has 'compare', so no cells were compared.");
    }
    String name =
        table == null && compared.size() == 1 ? compared.keySet().iterator().next() : table;
    Report.Compared found = name == null ? null : compared.get(name);
    if (name == null || found == null) {
      throw TagjoinException.wrongJob(
          "Give --table with the right table of a join that has 'compare': %s.",
          Phrases.some(compared.keySet()));
    }
    return receipts(Receipts.different(name), found.cells());
  }

  private void refuseIfNotJoined() {
    if (report().joins().isEmpty()) {
      throw TagjoinException.wrongJob(
          "The last run stopped before its joins, so it has only rejected rows to show. The cause:"
              + " %s",
          String.valueOf(report().error()));
    }
  }

  private String choose(
      @Nullable String table, Collection<String> among, String fate, ToLongFunction<String> rows) {
    List<String> withRows = among.stream().filter(name -> rows.applyAsLong(name) > 0).toList();
    if (table == null && withRows.size() > 1) {
      throw TagjoinException.wrongJob(
          "Several tables %s rows. Give --table with one of them: %s.",
          fate, Phrases.some(withRows));
    }
    if (table != null) {
      // This refuses a table that the report lacks.
      Report.Table unused = countsOf(table);
      return table;
    }
    return (withRows.isEmpty() ? among : withRows).iterator().next();
  }

  private Report.Table countsOf(String table) {
    Report.Table counts = report().tables().get(table);
    if (counts == null) {
      throw TagjoinException.wrongJob(
          "The job has no table %s. %s",
          Phrases.quoted(table), Phrases.didYouMean(table, report().tables().keySet()));
    }
    return counts;
  }

  private List<StoredFile> filesIn(String receipts) {
    List<StoredFile> all = ReportFiles.filesOf(report());
    // A run that stopped keeps its receipts in the folder of an attempt.
    boolean stopped = report().provenance() == null && !all.isEmpty();
    return Receipts.partsIn(
        stopped ? all.get(0).path().replaceFirst("/.*", "/") + receipts : receipts, all);
  }

  private ReceiptTable receipts(String name, long rows) throws IOException {
    return new ReceiptTable(files, filesIn(name), rows, notices);
  }
}
