package tagjoin.validate.proof.unique;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.plan.UniqueStep;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.IngestedTable;
import tagjoin.plan.result.JoinResult;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.Engine;
import tagjoin.runtime.MapReduceJob;
import tagjoin.runtime.Splits;
import tagjoin.runtime.task.JobResult;
import tagjoin.spec.CheckType;
import tagjoin.storage.Attempt;
import tagjoin.storage.StoredFile;
import tagjoin.validate.proof.FailedProof;
import tagjoin.validate.resend.CorrectedFiles;

/**
 * Proves one table's {@code unique} for {@code ValidateStage}. It runs {@link UniqueAudit} as a
 * map-only job, and throws unless the findings agree with what the step reported.
 */
public record UniqueProof(
    UniqueStep step, IngestResult ingested, JoinResult joined, Engine engine, Attempt attempt) {
  /**
   * The proof's check comes first in {@code checks}, and {@code files} are the receipts of the
   * dropped rows.
   */
  public record Result(List<Check> checks, Optional<Message> warning, List<StoredFile> files) {}

  /**
   * The job reads every key anyway, so it also sketches each file's keys for {@code inputs} to
   * check.
   */
  public Result run(CorrectedFiles inputs) throws IOException {
    StoredRows before = joined.named(step.source(), ingested).rows();
    JoinResult.Deduplicated done = joined.of(step);
    Set<String> toSketch =
        inputs.comparable().stream().map(IngestedTable.FileRead::name).collect(Collectors.toSet());
    List<UniqueInput> items = UniqueInput.of(before, done.filteredTable(), attempt.work());
    JobResult job =
        engine.run(
            new MapReduceJob(
                "validate unique " + step.table(),
                new UniqueAudit.Settings(
                    step, ingested.origins(), done.buckets(), done.reducers(), toSketch),
                UniqueAuditMapper.class,
                Splits.mixed(items, 0, engine.resources()),
                null,
                List.of()),
            attempt);
    UniqueFindings findings = new UniqueFindings();
    job.mapSummaries(UniqueFindings.class).forEach(findings::add);
    Optional<String> fault = findings.faultIn(done, before.count());
    if (fault.isPresent()) {
      throw FailedProof.of("the unique rows of '" + step.table() + "'", fault.get());
    }
    List<Check> checks = new ArrayList<>(List.of(passed(before.count())));
    inputs.checkKeys(step, findings.sketches).ifPresent(checks::add);
    return new Result(checks, findings.warning(step), job.files());
  }

  private Check passed(long rowsBefore) {
    return new Check(
        CheckType.UNIQUE,
        step.table(),
        true,
        Message.of(
            "The kept and dropped rows add up to the %s read, and each key is kept once%s.",
            Phrases.count(rowsBefore, "row"),
            step.spec().latest() == null
                ? ""
                : ", in its latest row"
                    + step.latestFile().map(file -> ". The last file is " + file).orElse("")));
  }
}
