package tagjoin.api;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import tagjoin.common.json.Json;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.pipeline.Outcome;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.pipeline.receipts.Changes;
import tagjoin.pipeline.receipts.LastRun;
import tagjoin.pipeline.receipts.Parts;
import tagjoin.pipeline.summary.SummaryLines;
import tagjoin.plan.JoinStep;
import tagjoin.plan.result.JoinResult;
import tagjoin.report.Report;
import tagjoin.report.summary.RunSummary;
import tagjoin.storage.Storage;

/** How a run ended. A run that fails has a result too, with its {@link #problems}. */
public final class RunResult {
  /** The ways in which a run can end. */
  public enum Status {
    /** The output was proved and published. */
    PUBLISHED,
    /** The same inputs and settings were published before, so nothing ran. */
    UP_TO_DATE,
    /**
     * The stage that {@link RunOptions#upTo} asked for is done, and later ones are still to come.
     */
    STAGED,
    /** The data is not fit to publish. */
    BLOCKED,
    /** The job is wrong, or something broke. */
    FAILED
  }

  /** Whom a {@link #summary} speaks to. */
  public enum Audience {
    /** The author of a job file. Advice is written as the file's settings. */
    JOB_FILE,
    /**
     * A user of {@code tagjoin join} or {@code diff}. Advice is written as {@code --set} options.
     */
    COMMAND,
    /** The same, where the command deletes the output folder before it ends. */
    COMMAND_WITHOUT_FOLDER
  }

  private final Outcome outcome;
  private final Configuration conf;

  RunResult(Outcome outcome, Configuration conf) {
    this.outcome = outcome;
    this.conf = conf;
  }

  /** For a caller that has failed before it could start a run, and still owes someone a report. */
  public static RunResult failedBeforeRunning(String job, Throwable cause) {
    return new RunResult(Outcome.of(job, TagjoinException.from(cause)), new Configuration(false));
  }

  /** How the run ended. */
  public Status status() {
    RunSummary summary = outcome.summary();
    return summary == null
        ? Status.UP_TO_DATE
        : switch (summary.status()) {
          case PUBLISHED -> Status.PUBLISHED;
          case STAGED -> Status.STAGED;
          case BLOCKED -> Status.BLOCKED;
          case FAILED, REFUSED -> Status.FAILED;
        };
  }

  /**
   * What the command would exit with: 0, or 1 if something broke, 2 for a wrong job, 3 for bad
   * data.
   */
  public int exitCode() {
    return outcome.exit().code();
  }

  /** What {@code _report.json} holds. If the output was up to date, it is that output's. */
  public Report report() {
    return outcome.report();
  }

  /** The {@link #report} as its file has it. */
  public String reportJson() {
    return Json.writeForPeople(outcome.report());
  }

  /** Why nothing was published: each check that blocked, or else the one failure. */
  public List<Problem> problems() {
    TagjoinException failure = outcome.failure();
    if (failure == null) {
      return List.of();
    }
    RunSummary summary = requireNonNull(outcome.summary());
    List<Problem> checks =
        summary.accepted().blocking(summary.checks()).stream()
            .map(check -> Problem.of(failure.code(), check.name(), check.finding()))
            .toList();
    return failure.code() == ErrorCode.CHECK_FAILED && !checks.isEmpty()
        ? checks
        : List.of(Problem.of(failure.code(), null, failure.message()));
  }

  /**
   * The warnings that someone should hear of although the output was published: those about expired
   * rows, and those from the comparison with earlier nights. They have no values from the data.
   */
  public List<String> alerts() {
    return Stream.concat(Stream.of(outcome), outcome.otherNights().stream())
        .map(Outcome::summary)
        .filter(Objects::nonNull)
        .flatMap(summary -> summary.verdict().alerts().stream())
        .map(Message::withoutValues)
        .toList();
  }

  /**
   * Under {@link RunOptions#andLater}, the other nights that were published or up to date, in
   * order.
   */
  public List<RunResult> otherNights() {
    return outcome.otherNights().stream().map(night -> new RunResult(night, conf)).toList();
  }

  /** The failure with its stack trace, for a log. Its messages may quote values from the data. */
  public Optional<Throwable> failure() {
    return Optional.ofNullable(outcome.failure());
  }

  /**
   * The output if it is published, or in an Iceberg table the folder of its report. Otherwise the
   * work folder, if the run has left one.
   */
  public Optional<URI> folder() {
    return Optional.ofNullable(outcome.folder()).map(Path::toUri);
  }

  /** How many rows the last join wrote, if the run got that far. */
  public OptionalLong outputRows() {
    RunSummary summary = outcome.summary();
    JoinResult joined = summary == null ? null : summary.joined();
    return joined != null
        ? OptionalLong.of(joined.last().output().count())
        : report().output() != null ? OptionalLong.of(report().outputRows()) : OptionalLong.empty();
  }

  /** What the command prints when a run ends: the verdict, where every row went, and any advice. */
  public List<String> summary(Audience audience) {
    return SummaryLines.of(
            outcome,
            audience == Audience.JOB_FILE ? Message::text : Message::forCommand,
            audience != Audience.COMMAND_WITHOUT_FOLDER)
        .stream()
        .map(Phrases::visible)
        .toList();
  }

  /**
   * The rows that this run published.
   *
   * @throws IllegalStateException unless the status is {@link Status#PUBLISHED}
   */
  public Rows rows() {
    return new Rows(new Parts(lastJoin(), published()), conf);
  }

  /**
   * For a job whose one join has {@code compare}, what {@code tagjoin diff} prints: a line for each
   * removed row, each added row and each changed cell.
   *
   * @throws IllegalStateException unless the status is {@link Status#PUBLISHED}
   */
  public Rows changes() {
    JoinStep join = lastJoin();
    return new Rows(
        ProblemException.guarding(() -> new Changes(join, new LastRun(published(), List.of()))),
        conf);
  }

  private JoinStep lastJoin() {
    if (status() != Status.PUBLISHED) {
      throw new IllegalStateException("This run has published no rows. Its status is " + status());
    }
    return requireNonNull(outcome.summary()).lastStep();
  }

  private RunFiles published() {
    Path folder = requireNonNull(outcome.folder());
    return new RunFiles(
        ProblemException.guarding(() -> Storage.of(folder, conf)), folder, report());
  }
}
