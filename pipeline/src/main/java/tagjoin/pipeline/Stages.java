package tagjoin.pipeline;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import tagjoin.common.json.Fingerprint;
import tagjoin.common.json.Json;
import tagjoin.common.message.BestEffort;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.IngestStage;
import tagjoin.ingest.SniffedInputs;
import tagjoin.join.JoinStage;
import tagjoin.pipeline.commit.Commit;
import tagjoin.pipeline.work.Attempts;
import tagjoin.pipeline.work.FinishedStage;
import tagjoin.plan.FanOutLimit;
import tagjoin.plan.Plan;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.JoinResult;
import tagjoin.plan.result.StageResult;
import tagjoin.report.summary.RunSummary;
import tagjoin.runtime.Engine;
import tagjoin.runtime.OutOfMemory;
import tagjoin.spec.JobSpec;
import tagjoin.spec.JoinChecks;
import tagjoin.spec.Stage;
import tagjoin.storage.Attempt;
import tagjoin.storage.Storage;
import tagjoin.validate.ValidateStage;
import tagjoin.validate.ValidationResult;
import tagjoin.validate.check.Accepted;
import tagjoin.validate.check.Verdict;

/**
 * Runs ingest, join and validate for {@link Pipeline}, and skips those that are up to date, as a
 * build tool does.
 *
 * <ol>
 *   <li>Each stage has a fingerprint of the code, its settings and what it reads.
 *   <li>If a finished attempt has that fingerprint and intact files, its result is reused.
 *   <li>Otherwise the stage runs in a new attempt. That changes the next stage's fingerprint, so
 *       all later stages run too.
 * </ol>
 *
 * <p>If a check already fails after ingest, the joins are skipped.
 */
final class Stages {
  private final JobSpec job;
  private final SniffedInputs sniffed;
  private final Plan plan;
  private final Engine engine;
  private final Attempts attempts;
  private final Commit commit;
  private final Accepted accepted;
  private final Map<Stage, FinishedStage<?>> done = new EnumMap<>(Stage.class);

  private final Set<Stage> ranInThisProcess = EnumSet.noneOf(Stage.class);

  Stages(
      JobSpec job,
      SniffedInputs sniffed,
      Engine engine,
      Attempts attempts,
      Commit commit,
      Accepted accepted) {
    this.commit = commit;
    this.accepted = accepted;
    this.job = job;
    this.sniffed = sniffed;
    this.plan = sniffed.plan();
    this.engine = engine;
    this.attempts = attempts;
  }

  /** Does every stage up to {@code last}. A join that validation refuses is never used again. */
  void bringUpTo(Stage last) throws IOException {
    try {
      runRedoingDamaged(last);
    } catch (IOException | RuntimeException failure) {
      if (TagjoinException.from(failure).code() == ErrorCode.PROOF_FAILED) {
        abandonJoin();
      }
      throw failure;
    }
  }

  private void abandonJoin() throws IOException {
    attempts.abandon(requireNonNull(done.remove(Stage.JOIN)).attempt());
  }

  /**
   * Runs the stages. If they fail and a finished stage's files turn out to be damaged, that stage
   * is redone, once. The files are also checked before they are published.
   */
  private void runRedoingDamaged(Stage last) throws IOException {
    try {
      runUpTo(last);
    } catch (IOException | RuntimeException failure) {
      if (TagjoinException.from(failure).exit() != ExitCode.BROKEN
          || engine.isCancelled()
          || !abandonDamaged(true)) {
        throw failure;
      }
      runUpTo(last);
    }
    if (last == Stage.PUBLISH && abandonDamaged(false)) {
      runUpTo(last);
    }
  }

  private void runUpTo(Stage last) throws IOException {
    done.clear();
    FinishedStage<IngestResult> ingest =
        ensure(
            Stage.INGEST,
            sniffed.fingerprint(),
            IngestResult.class,
            attempt -> IngestStage.run(sniffed, engine, attempt));
    if (!accepted.blocking(ValidateStage.checksOfIngest(job, plan, ingest.result())).isEmpty()) {
      ensure(
          Stage.VALIDATE,
          ingest.attempt().name() + Fingerprint.of(job),
          ValidationResult.class,
          attempt -> ValidateStage.runOnTables(job, plan, ingest.result(), engine, attempt));
      return;
    }
    if (last == Stage.INGEST) {
      return;
    }
    FinishedStage<JoinResult> join =
        ensureJoin(ingest, attempt -> JoinStage.run(plan, ingest.result(), engine, attempt));
    if (last == Stage.JOIN) {
      return;
    }
    try {
      ensureValidation(ingest, join, last);
    } catch (TagjoinException failure) {
      // Validation proves together what ran as one job, and its heap may be smaller.
      if (!join.result().hasFusedJob() || !OutOfMemory.caused(failure)) {
        throw failure;
      }
      engine
          .progress()
          .say(
              "validate: out of memory in one pass, so starting again with one join or rule at a"
                  + " time");
      abandonJoin();
      join =
          ensureJoin(
              ingest, attempt -> JoinStage.runJoinByJoin(plan, ingest.result(), engine, attempt));
      ensureValidation(ingest, join, last);
    }
  }

  /**
   * A stage's fingerprint includes the name of the attempt that it read, so redoing one stage makes
   * all later ones stale.
   */
  private FinishedStage<JoinResult> ensureJoin(
      FinishedStage<IngestResult> ingest, IOFunction<Attempt, JoinResult> work) throws IOException {
    return ensure(
        Stage.JOIN,
        ingest.attempt().name() + joinSettings() + commit.rightsFingerprint(),
        JoinResult.class,
        work);
  }

  private void ensureValidation(
      FinishedStage<IngestResult> ingest, FinishedStage<JoinResult> join, Stage last)
      throws IOException {
    try (Closeable unused =
        commit.prepare(last == Stage.PUBLISH ? join.result().last().output().files() : List.of())) {
      ensure(
          Stage.VALIDATE,
          join.attempt().name() + Fingerprint.of(job),
          ValidationResult.class,
          attempt -> ValidateStage.run(job, plan, ingest.result(), join.result(), engine, attempt));
    }
  }

  /**
   * Returns the settings that affect the join's result. Of the checks, only the limits on fan-out
   * and on overlaps do, so changing any other check does not redo the join.
   */
  private String joinSettings() {
    return Json.writeWithout(plan.steps(), JoinChecks.class)
        + plan.joins().stream()
            .map(
                step ->
                    List.of(
                        FanOutLimit.appliesTo(step.spec()),
                        step.kind().checksThatChangeRows(step.spec())))
            .toList();
  }

  private <T extends StageResult> FinishedStage<T> ensure(
      Stage stage, String dependencies, Class<T> type, IOFunction<Attempt, T> work)
      throws IOException {
    String fingerprint = Fingerprint.ofText(Build.id() + dependencies);
    FinishedStage<T> result = attempts.upToDate(stage, fingerprint, type).orElse(null);
    if (result != null) {
      engine.progress().say(stage + ": up to date");
    } else {
      ranInThisProcess.add(stage);
      long start = System.nanoTime();
      // The join makes the parts, which get their rights from the folder that they are made in.
      Attempt attempt =
          stage == Stage.JOIN
              ? attempts.begin(stage, commit::makeFolderForParts)
              : attempts.begin(stage);
      try {
        T made = runOnUnchangedInputs(work, attempt);
        long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        result = attempts.finish(attempt, fingerprint, made, millis);
      } catch (IOException | RuntimeException failure) {
        BestEffort.after(failure, () -> attempts.abandon(attempt));
        throw failure;
      }
    }
    done.put(stage, result);
    return result;
  }

  /**
   * Runs a stage. If it reads input files in place, they must still be those that ingest checked. A
   * change is also the likely cause of any failure, so it is reported instead.
   */
  private <T> T runOnUnchangedInputs(IOFunction<Attempt, T> work, Attempt attempt)
      throws IOException {
    IngestResult ingested = result(Stage.INGEST, IngestResult.class);
    try {
      return work.apply(attempt);
    } finally {
      if (ingested != null && ingested.traits().inPlace() && !engine.isCancelled()) {
        sniffed.inputs().checkUnchanged(job.from(), engine.conf());
      }
    }
  }

  private boolean abandonDamaged(boolean readAll) throws IOException {
    for (Map.Entry<Stage, FinishedStage<?>> stage : done.entrySet()) {
      if (!attempts.isIntact(stage.getValue(), readAll || mayHaveLostPower(stage.getKey()))) {
        engine.progress().say(stage.getKey() + ": its files are damaged, so it is redone");
        attempts.abandon(stage.getValue().attempt());
        return true;
      }
    }
    return false;
  }

  /**
   * Whether a power cut may have spoilt a stage's files. On a local disk they are synced only by
   * the run that publishes them, so until then a power cut can leave a file full of zeros with its
   * size and change time intact.
   */
  private boolean mayHaveLostPower(Stage stage) {
    return stage != Stage.INGEST
        && !ranInThisProcess.contains(stage)
        && Storage.isLocal(requireNonNull(done.get(stage)).attempt().work());
  }

  Verdict verdict() {
    ValidationResult validated = result(Stage.VALIDATE, ValidationResult.class);
    return validated == null ? Verdict.NONE : validated.verdict();
  }

  RunSummary summary(
      Instant started,
      RunSummary.Status status,
      @Nullable ErrorCode code,
      List<Message> problems,
      Verdict verdict) {
    Map<String, Long> millis = new LinkedHashMap<>();
    done.forEach((stage, result) -> millis.put(stage.toString(), result.millis()));
    return new RunSummary(
        job.name(),
        job,
        started,
        status,
        code,
        problems,
        plan.joins(),
        result(Stage.INGEST, IngestResult.class),
        result(Stage.JOIN, JoinResult.class),
        result(Stage.VALIDATE, ValidationResult.class),
        verdict,
        accepted,
        millis);
  }

  private <T> @Nullable T result(Stage stage, Class<T> type) {
    FinishedStage<?> result = done.get(stage);
    return result == null ? null : type.cast(result.result());
  }
}
