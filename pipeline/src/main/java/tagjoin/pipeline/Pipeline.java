package tagjoin.pipeline;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.BestEffort;
import tagjoin.common.message.Causes;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.SniffedInputs;
import tagjoin.ingest.listing.FileVersions;
import tagjoin.ingest.listing.Inputs;
import tagjoin.pipeline.chain.Chain;
import tagjoin.pipeline.chain.OtherRuns;
import tagjoin.pipeline.commit.Commit;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.commit.Recovery;
import tagjoin.pipeline.work.Attempts;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.plan.result.Check;
import tagjoin.report.Report;
import tagjoin.report.history.History;
import tagjoin.report.history.HistoryChecker;
import tagjoin.report.history.Night;
import tagjoin.report.page.Page;
import tagjoin.report.summary.Reports;
import tagjoin.report.summary.RunSummary;
import tagjoin.report.summary.RunSummary.Status;
import tagjoin.runtime.Engine;
import tagjoin.spec.JobFingerprints;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Stage;
import tagjoin.storage.Storage;
import tagjoin.validate.check.Accepted;
import tagjoin.validate.check.Verdict;

/**
 * Runs a job, or one stage of it. The command line and the Oozie action both reach it through the
 * Java API, so every kind of rerun follows the same steps:
 *
 * <ol>
 *   <li>If an earlier run left a work folder, lock it and recover any unfinished commit.
 *   <li>List the inputs. If the published output was made from the same inputs and settings, stop.
 *   <li>Lock the work folder, and let {@link Stages} run each stage that is not up to date.
 *   <li>Compare the run with earlier nights, and stop if any check blocks or the {@link Chain} of
 *       open rows would break.
 *   <li>Publish through the {@link Committer}, and remove the work folder.
 * </ol>
 *
 * <p>A run that fails leaves its report, page and log in the work folder.
 */
public final class Pipeline {
  private final JobSpec job;
  private final RunSettings settings;
  private final Instant started = Instant.now();
  private final Engine engine;
  private @Nullable Committer destination;
  private @Nullable WorkFolder work;
  private @Nullable Commit commit;
  private @Nullable Stages stages;
  private Accepted accepted = new Accepted(Set.of());
  private Verdict verdict = Verdict.NONE;
  private List<Night> earlier = List.of();

  private Pipeline(JobSpec job, RunSettings settings, Engine engine) {
    this.job = job;
    this.settings = settings;
    this.engine = engine;
  }

  /**
   * Runs every stage up to {@code last} that is not up to date. A failure is returned, not thrown.
   */
  public static Outcome runUpTo(Stage last, JobSpec job, RunSettings settings, Engine engine) {
    Pipeline pipeline = new Pipeline(job, settings, engine);
    return TagjoinException.explaining(() -> pipeline.run(last, null), pipeline::failed);
  }

  /** Like {@link #runUpTo}, but fails if the stage before {@code stage} has never run. */
  public static Outcome runStage(Stage stage, JobSpec job, RunSettings settings, Engine engine) {
    Pipeline pipeline = new Pipeline(job, settings, engine);
    return TagjoinException.explaining(
        () -> pipeline.run(stage, stage.predecessor()), pipeline::failed);
  }

  private Outcome run(Stage last, @Nullable Stage mustHaveRun) throws IOException {
    accepted = Accepted.of(settings.accept(), job);
    job.checkDateForCarry();
    engine.checkPaths(job);
    Committer output = Committers.forWriting(job, engine.conf());
    destination = output;
    // Lock now only to keep other nights out, or to recover an earlier run's work. Otherwise a run
    // that finds its output up to date, or finds something in its way, writes nothing at all.
    if (job.carries()) {
      lockAndRecover(output);
      OtherRuns.exclude(job, output, engine);
    } else if (Storage.of(output.path(), engine.conf()).exists(WorkFolder.of(output.path()))) {
      lockAndRecover(output);
    }
    Inputs inputs =
        output.listInputs(
            job, engine, new FileVersions(work == null ? Map.of() : work.checksums()));
    Report.Provenance provenance = provenance(job, inputs);
    Chain chain = new Chain(job, output);
    chain.checkEarlierNights();
    Optional<Report> published = upToDate(output, provenance, chain, settings.replace());
    if (published.isEmpty() && work == null) {
      lockAndRecover(output);
      published = upToDate(output, provenance, chain, settings.replace());
    }
    if (published.isPresent()) {
      removeWork();
      return new Outcome(published.get(), null, output.reportFolder(), null);
    }

    Attempts attempts = new Attempts(requireNonNull(work));
    if (mustHaveRun != null && attempts.of(mustHaveRun).isEmpty()) {
      throw TagjoinException.wrongJob(
          "Stage %s needs %s, which has not run for this output. Run 'stage %s' first.",
          last, mustHaveRun, mustHaveRun);
    }
    work.tidy();
    SniffedInputs sniffed = SniffedInputs.of(job, inputs, chain.nightBefore(), engine);
    Verdict ofColumns = output.checkColumns(job, sniffed.plan().last().columns());
    stages = new Stages(job, sniffed, engine, attempts, requireNonNull(commit), accepted);
    stages.bringUpTo(last);
    enforceChecks(stages, last, output, ofColumns);
    if (settings.andLater()) {
      verdict =
          verdict.plus(Verdict.alerting(List.of(), chain.warningOfGoneNight().stream().toList()));
    }
    if (last != Stage.PUBLISH) {
      RunSummary summary = stages.summary(started, Status.STAGED, null, List.of(), verdict);
      new StoppedRun(work, settings).keepLog();
      work.keepChecksums(inputs.fileVersions().checksums());
      work.close();
      return new Outcome(Reports.of(summary), summary, work.path(), null);
    }
    engine.checkNotCancelled();
    RunSummary summary = stages.summary(started, Status.PUBLISHED, null, List.of(), verdict);
    if (!settings.andLater()) {
      chain.checkPublishingAlone(Reports.of(summary));
    }
    Report report =
        commit.publish(summary, Page.of(summary, earlier), provenance, settings.replace());
    removeWork();
    return new Outcome(report, summary, output.reportFolder(), null);
  }

  static Optional<Report> upToDate(
      Committer output, Report.Provenance wanted, Chain chain, boolean replace) throws IOException {
    return output
        .upToDate(wanted, replace)
        .filter(published -> chain.isInOrder(published, replace));
  }

  /**
   * Throws if a check blocks. The history checks run here and not in a stage, since earlier nights
   * can change while the stages stay up to date.
   */
  private void enforceChecks(Stages done, Stage last, Committer output, Verdict ofColumns)
      throws IOException {
    verdict = done.verdict().plus(ofColumns);
    if (settings.usesHistory()
        && (last == Stage.PUBLISH || !accepted.blocking(verdict.checks()).isEmpty())) {
      History history = output.history(job);
      earlier = history.recent();
      Report tonight = Reports.of(done.summary(started, Status.STAGED, null, List.of(), verdict));
      verdict = verdict.plus(HistoryChecker.check(job, history, tonight));
    }
    List<Check> blocking = accepted.blocking(verdict.checks());
    if (!blocking.isEmpty()) {
      throw new TagjoinException(ExitCode.UNFIT_DATA, blocking.get(0).finding())
          .coded(ErrorCode.CHECK_FAILED);
    }
  }

  static Report.Provenance provenance(JobSpec job, Inputs inputs) {
    return new Report.Provenance(
        JobFingerprints.ofSettings(job, inputs.fingerprint()),
        JobFingerprints.ofSeries(job),
        Build.id(),
        inputs.versions());
  }

  private void lockAndRecover(Committer output) throws IOException {
    work = WorkFolder.lock(output.path(), engine);
    commit = Recovery.begin(output, work, engine.progress());
  }

  /**
   * Removes the work folder. The output is already in place, so a failure here only leaves files
   * behind, which the next run removes.
   */
  private void removeWork() {
    if (work == null) {
      return;
    }
    try (WorkFolder closing = work) {
      requireNonNull(commit).recover();
      closing.remove();
    } catch (IOException | RuntimeException e) {
      String shown = Storage.show(work.path());
      engine.progress().say("Could not remove " + shown + ": " + Causes.describe(e));
    }
  }

  private Outcome failed(TagjoinException failure) {
    List<Message> checks =
        accepted.blocking(verdict.checks()).stream().map(Check::finding).toList();
    RunSummary summary =
        stages == null
            ? RunSummary.of(job.name(), job, started, failure)
            : stages.summary(
                started,
                Status.of(failure.exit()),
                failure.code(),
                checks.isEmpty() ? List.of(failure.message()) : checks,
                verdict);
    AtomicBoolean forHistory = new AtomicBoolean();
    Committer output = destination;
    if (output != null && job.dated() != null && StoppedRun.belongsInHistory(failure)) {
      BestEffort.after(
          failure,
          () -> {
            forHistory.set(output.isVacant());
            if (forHistory.get() && work == null) {
              lockAndRecover(output);
            }
          });
    }
    WorkFolder folder = work;
    Commit recovery = commit;
    AtomicReference<@Nullable Path> kept =
        new AtomicReference<>(folder == null ? null : folder.path());
    if (folder != null && recovery != null) {
      BestEffort.after(failure, recovery::recover);
      BestEffort.after(
          failure,
          () ->
              kept.set(
                  new StoppedRun(folder, settings)
                      .leaveReport(summary, earlier, forHistory.get())));
    }
    if (folder != null) {
      BestEffort.after(failure, folder::close);
    }
    return new Outcome(Reports.of(summary), summary, kept.get(), failure);
  }
}
