package tagjoin.validate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tagjoin.common.json.Json;
import tagjoin.common.message.Message;
import tagjoin.data.row.Origins;
import tagjoin.data.row.RowTraits;
import tagjoin.formats.receipt.Receipts;
import tagjoin.plan.JoinStep;
import tagjoin.plan.Plan;
import tagjoin.plan.Step;
import tagjoin.plan.UniqueStep;
import tagjoin.plan.carry.CarryPlan;
import tagjoin.plan.carry.OpenIndex;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.JoinResult;
import tagjoin.runtime.Engine;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Side;
import tagjoin.spec.TableSpec;
import tagjoin.storage.Attempt;
import tagjoin.storage.ChecksummedFiles;
import tagjoin.storage.StoredFile;
import tagjoin.validate.check.CarryChecker;
import tagjoin.validate.check.JoinChecker;
import tagjoin.validate.check.ReaderWarnings;
import tagjoin.validate.check.TableChecker;
import tagjoin.validate.check.Verdict;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.job.JoinProofs;
import tagjoin.validate.proof.unique.UniqueProof;
import tagjoin.validate.receipts.ReceiptWriter;
import tagjoin.validate.resend.CorrectedFiles;

/**
 * The third stage. It proves each {@code unique} and each join, and applies the job's checks. Joins
 * that ran as one MapReduce job are also validated by one {@link ValidationJob}.
 */
public final class ValidateStage {
  private final IngestResult ingested;
  private final JoinResult joined;
  private final Engine engine;
  private final Attempt attempt;
  private final List<StoredFile> files = new ArrayList<>();
  private final List<Check> checks = new ArrayList<>();
  private final List<Message> warnings = new ArrayList<>();

  private final List<Message> alerts = new ArrayList<>();

  private ValidateStage(IngestResult ingested, JoinResult joined, Engine engine, Attempt attempt) {
    this.ingested = ingested;
    this.joined = joined;
    this.engine = engine;
    this.attempt = attempt;
  }

  public static ValidationResult run(
      JobSpec job,
      Plan plan,
      IngestResult ingested,
      JoinResult joined,
      Engine engine,
      Attempt attempt)
      throws IOException {
    return new ValidateStage(ingested, joined, engine, attempt)
        .run(job, plan.withOrigins(ingested.origins()));
  }

  /** Returns the checks that can be decided straight after ingest, such as {@code max_rejected}. */
  public static List<Check> checksOfIngest(JobSpec job, Plan plan, IngestResult ingested) {
    return tableCheckers(job, plan, ingested, JoinResult.nothing()).stream()
        .flatMap(table -> table.checksOfIngest().stream())
        .toList();
  }

  /**
   * Finishes a run that one of {@link #checksOfIngest} blocks. It writes only the receipts of the
   * rejected rows.
   */
  public static ValidationResult runOnTables(
      JobSpec job, Plan plan, IngestResult ingested, Engine engine, Attempt attempt)
      throws IOException {
    JoinResult nothing = JoinResult.nothing();
    ValidateStage stage = new ValidateStage(ingested, nothing, engine, attempt);
    stage.files.addAll(
        ValidationJob.of(
                plan.withOrigins(ingested.origins()).joins(),
                ingested,
                nothing,
                ingested.traits(),
                engine,
                attempt)
            .copyRejected());
    stage.addEmptyParts(job, List.of());
    for (TableChecker table : tableCheckers(job, plan, ingested, nothing)) {
      stage.checks.addAll(table.checksOfIngest());
      stage.warnings.addAll(table.warningsOfIngest());
    }
    return new ValidationResult(
        List.of(), new Verdict(stage.checks, stage.warnings), attempt.name(), stage.files);
  }

  private static List<TableChecker> tableCheckers(
      JobSpec job, Plan plan, IngestResult ingested, JoinResult joined) {
    return job.tables().stream()
        .map(
            table ->
                new TableChecker(
                    table,
                    ingested.table(table.name()),
                    joined.table(table.name(), ingested),
                    plan.hasVersions(table.name()),
                    job.isListed(table.name()),
                    ingested.origins()))
        .toList();
  }

  private ValidationResult run(JobSpec job, Plan plan) throws IOException {
    ReaderWarnings readers = new ReaderWarnings(job.output());
    warnings.addAll(readers.ofColumns(plan.last().columns()));
    List<TableChecker> tables = tableCheckers(job, plan, ingested, joined);
    tables.forEach(table -> checks.addAll(table.checks()));
    for (TableSpec table : job.tables()) {
      CorrectedFiles inputs = new CorrectedFiles(table, ingested, engine, attempt);
      Optional<UniqueStep> unique = plan.uniqueOf(table.name());
      if (unique.isPresent()) {
        UniqueProof.Result result =
            new UniqueProof(unique.get(), ingested, joined, engine, attempt).run(inputs);
        files.addAll(result.files());
        checks.addAll(result.checks());
        result.warning().ifPresent(warnings::add);
      } else {
        inputs.checkRows().ifPresent(checks::add);
      }
    }
    List<Findings> all = new ArrayList<>();
    RowTraits traits = ingested.traits();
    for (List<JoinStep> steps :
        joined.fusedGroups(plan.joins().stream().map(joined::asRun).toList())) {
      ValidationJob validation = ValidationJob.of(steps, ingested, joined, traits, engine, attempt);
      ValidationJob.Result result = validation.run(readers.countsLineBreaks());
      files.addAll(result.files());
      validation.joins().forEach(join -> checkJoin(join, result.findings().get(join.index())));
      all.addAll(result.findings());
    }
    for (JoinStep step : plan.joins()) {
      if (step.carry() != null) {
        CarryChecker carry = new CarryChecker(step, plan.joins(), all, ingested, joined);
        checks.addAll(carry.checks());
        alerts.addAll(carry.warnings());
        for (CarryPlan side : step.carries()) {
          writeIndex(
              side.side(),
              all.get(step.number() - 1).open(side.side()).index(side, ingested.origins()));
        }
      }
    }
    warnings.addAll(readers.ofLineBreaks(all.get(all.size() - 1).rowsWithLineBreaks()));
    tables.forEach(table -> warnings.addAll(table.warnings()));
    addEmptyParts(job, plan.steps());
    return new ValidationResult(
        all,
        Verdict.alerting(List.of(), alerts).plus(new Verdict(checks, warnings)),
        attempt.name(),
        files);
  }

  private void checkJoin(JoinValidation validation, Findings findings) {
    Check proof = validation.prove(findings);
    JoinStep step = validation.step();
    JoinChecker join = new JoinChecker(step, JoinProofs.of(step), findings, ingested.origins());
    checks.addAll(join.checks());
    checks.add(proof);
    join.warnings().forEach(warnings::add);
  }

  private void writeIndex(Side side, OpenIndex index) throws IOException {
    ChecksummedFiles newFiles = attempt.files(engine.conf());
    try (OutputStream file = newFiles.createPrivate(OpenIndex.fileOf(side))) {
      file.write(Json.writeForPeople(index).getBytes(UTF_8));
    }
    files.addAll(newFiles.made());
  }

  /**
   * Gives every receipt folder a part, even if it has no rows, so that scripts need no special
   * case.
   */
  private void addEmptyParts(JobSpec job, List<Step> steps) throws IOException {
    ChecksummedFiles newFiles = attempt.files(engine.conf());
    Origins origins = ingested.origins();
    List<ReceiptWriter> parts = new ArrayList<>();
    for (Step step : steps) {
      parts.addAll(ReceiptWriter.allOf(step, origins, newFiles));
    }
    job.tables()
        .forEach(table -> parts.add(ReceiptWriter.rejected(table.name(), origins, newFiles, 0)));

    Set<String> folders = new HashSet<>();
    for (ReceiptWriter part : parts) {
      if (folders.add(part.folder())
          && Receipts.partsIn(attempt.name() + "/" + part.folder(), files).isEmpty()) {
        part.create().close();
      }
    }
    files.addAll(newFiles.made());
  }
}
