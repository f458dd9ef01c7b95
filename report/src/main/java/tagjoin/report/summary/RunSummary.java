package tagjoin.report.summary;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.receipt.Receipts;
import tagjoin.plan.JoinStep;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.IngestedTable;
import tagjoin.plan.result.JoinResult;
import tagjoin.report.Report;
import tagjoin.report.advice.Advice;
import tagjoin.report.advice.CompareAdvice;
import tagjoin.report.advice.JoinSummary;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Side;
import tagjoin.validate.ValidationResult;
import tagjoin.validate.check.Accepted;
import tagjoin.validate.check.Verdict;

/**
 * Everything that is known about a run when it ends. The report, the page and the printed summary
 * are all made from it. Unlike the report, it includes values from the data. A stage's result is
 * null if the run did not get that far.
 *
 * @param job null if the run ended before the job was read
 * @param problems why nothing was published; empty if the run went well
 * @param millis how long each stage took, in order
 */
public record RunSummary(
    String name,
    @Nullable JobSpec job,
    Instant started,
    Status status,
    @Nullable ErrorCode errorCode,
    List<Message> problems,
    List<JoinStep> steps,
    @Nullable IngestResult ingested,
    @Nullable JoinResult joined,
    @Nullable ValidationResult validated,
    Verdict verdict,
    Accepted accepted,
    Map<String, Long> millis) {
  /** How a run ended. */
  public enum Status {
    PUBLISHED,
    BLOCKED,
    FAILED,
    /** The command or the job is wrong. Reports call it failed. */
    REFUSED,
    /** One stage was asked for and is done; later ones are still to come. */
    STAGED;

    public static Status of(ExitCode failure) {
      return failure == ExitCode.UNFIT_DATA
          ? BLOCKED
          : failure == ExitCode.WRONG_JOB ? REFUSED : FAILED;
    }

    /** The report's {@code error_kind}. */
    @Nullable String errorKind() {
      return switch (this) {
        case BLOCKED -> "data";
        case REFUSED -> "job";
        case FAILED -> "system";
        case PUBLISHED, STAGED -> null;
      };
    }

    @Override
    public String toString() {
      return (this == REFUSED ? FAILED : this).name().toLowerCase(Locale.ROOT);
    }
  }

  /** The join that writes the output. Only a run that got as far as a plan has one. */
  public JoinStep lastStep() {
    return steps.get(steps.size() - 1);
  }

  /** Whether the run failed without learning whether its output was published. */
  public boolean mayBePublished() {
    return errorCode == ErrorCode.UNCONFIRMED_COMMIT;
  }

  /** A run that ended before any stage had a result. */
  public static RunSummary of(
      String name, @Nullable JobSpec job, Instant started, TagjoinException failure) {
    return new RunSummary(
        name,
        job,
        started,
        Status.of(failure.exit()),
        failure.code(),
        List.of(failure.message()),
        List.of(),
        null,
        null,
        null,
        Verdict.NONE,
        new Accepted(Set.of()),
        Map.of());
  }

  public Map<String, IngestedTable> tables() {
    return ingested == null ? Map.of() : ingested.tables();
  }

  /** Returns a table's rows after {@code where} and, if the join stage has run, {@code unique}. */
  public FilteredTable filteredTable(String table) {
    return joined == null
        ? requireNonNull(ingested).table(table).filteredTable()
        : joined.table(table, requireNonNull(ingested));
  }

  /** See {@link UniqueStep#latestFile}. */
  Optional<String> latestFile(String table) {
    return Stream.ofNullable(joined)
        .flatMap(done -> done.uniques().values().stream())
        .filter(unique -> unique.table().equals(table))
        .findFirst()
        .map(JoinResult.Deduplicated::latestFile);
  }

  /** The joins, once they are validated. */
  public List<JoinSummary> joins() {
    if (ingested == null || joined == null || validated == null) {
      return List.of();
    }
    List<JoinSummary> joins = new ArrayList<>();
    for (JoinStep step : steps) {
      joins.add(
          new JoinSummary(step, joined.of(step), validated.findings().get(joins.size()), ingested));
    }
    return joins;
  }

  public List<Check> checks() {
    return verdict.checks();
  }

  /**
   * Returns a warning for each join in which both sides have rows but none matches. These are
   * printed first.
   */
  public List<Message> nothingMatches() {
    return joins().stream()
        .filter(join -> join.findings().nothingMatches())
        .map(Advice::nothingMatches)
        .toList();
  }

  /** Why rows missed and what would make them match, for all joins. */
  public List<Message> advice() {
    List<JoinSummary> joins = joins();
    List<Message> advice = new ArrayList<>();
    for (JoinSummary join : joins) {
      String prefix = joins.size() == 1 ? "" : "Join with " + join.nameOf(Side.RIGHT) + ": ";
      Stream.concat(Advice.onKeys(join).stream(), new CompareAdvice(join).line().stream())
          .forEach(line -> advice.add(Message.of("%s%s", prefix, line)));
    }
    return advice;
  }

  /**
   * Returns the warnings: accepted checks, those of ingest and of the checks, and skipped files.
   */
  public List<Message> warnings() {
    List<Message> warnings = new ArrayList<>();
    for (Check check : checks()) {
      if (accepted.covers(check)) {
        warnings.add(Message.of("The check %s failed, and was accepted.", check.name()));
      }
    }
    warnings.addAll(ingested == null ? List.of() : ingested.warnings());
    warnings.addAll(verdict.warnings());
    for (var table : tables().entrySet()) {
      List<String> skipped = table.getValue().skippedFiles();
      if (!skipped.isEmpty()) {
        warnings.add(Message.of("Table '%s' skipped %s.", table.getKey(), Phrases.some(skipped)));
      }
    }
    return warnings;
  }

  /**
   * Returns a {@code tagjoin show} command for each receipt that has rows. Unmatched left rows come
   * before unmatched right rows, which are usually just unused lookups.
   */
  public List<String> showCommands(String out) {
    List<String> commands = new ArrayList<>();
    if (validated == null || status == Status.STAGED) {
      return commands;
    }
    tables().entrySet().stream()
        .filter(table -> table.getValue().rejected().count() > 0)
        .forEach(table -> commands.add(Receipts.showRejected(out, table.getKey())));
    joins().stream()
        .filter(join -> join.findings().compared().different() > 0)
        .forEach(join -> commands.add(Receipts.showDifferent(out, join.nameOf(Side.RIGHT))));
    Side.BOTH.stream()
        .filter(side -> joins().stream().anyMatch(join -> join.side(side).open() > 0))
        .forEach(side -> commands.add(Receipts.showOpen(out, side)));
    for (Side side : Side.BOTH) {
      joins().stream()
          .filter(join -> join.side(side).unmatched() > 0)
          .forEach(
              join -> commands.add(Receipts.showUnmatched(out, join.nameOf(Side.RIGHT), side)));
    }
    Report report = Reports.of(this);
    if (!joins().isEmpty()) {
      tables().keySet().stream()
          .filter(name -> report.droppedRows(name) > 0)
          .forEach(name -> commands.add(Receipts.showDropped(out, name)));
    }
    return commands;
  }

  public FileLine placeOf(long origin) {
    return requireNonNull(ingested).origins().placeOf(origin);
  }
}
