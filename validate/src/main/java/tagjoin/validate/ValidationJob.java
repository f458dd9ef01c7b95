package tagjoin.validate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tagjoin.data.row.Origins;
import tagjoin.data.row.RowTraits;
import tagjoin.plan.JoinStep;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.JoinResult;
import tagjoin.plan.result.KeySizeEstimator;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.Engine;
import tagjoin.runtime.MapReduceJob;
import tagjoin.runtime.Resources;
import tagjoin.runtime.Splits;
import tagjoin.runtime.task.JobResult;
import tagjoin.runtime.task.RowFile;
import tagjoin.spec.Side;
import tagjoin.storage.Attempt;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;
import tagjoin.validate.check.Proof;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.job.JoinProofs;
import tagjoin.validate.job.ValidateMapper;
import tagjoin.validate.job.ValidateReducer;
import tagjoin.validate.job.ValidationJobSettings;
import tagjoin.validate.job.ValidationJobSettings.Join;
import tagjoin.validate.proof.JoinProof;
import tagjoin.validate.proof.ValidationInput;
import tagjoin.validate.proof.compare.ShortProof;
import tagjoin.validate.proof.replay.ReplayLookupTable;

/**
 * Configures and runs the MapReduce job that validates one join, or several that were fused. The
 * job counts both sides by key again, and reads the result back.
 */
record ValidationJob(
    List<JoinValidation> joins,
    Origins origins,
    RowTraits traits,
    Resources resources,
    Engine engine,
    Attempt attempt) {
  /** What was found for each join, and the receipts. */
  record Result(List<Findings> findings, List<StoredFile> files) {}

  static ValidationJob of(
      List<JoinStep> steps,
      IngestResult ingested,
      JoinResult joined,
      RowTraits traits,
      Engine engine,
      Attempt attempt)
      throws IOException {
    long[] lookupBytes = new long[steps.size()];
    long tables = 0;
    for (int i = 0; i < steps.size(); i++) {
      JoinStep step = steps.get(i);
      if (joined.joins().containsKey(step.name())) {
        StoredRows rows = JoinValidation.lookupRows(step, ingested, joined);
        lookupBytes[i] =
            rows.bytes() + KeySizeEstimator.bytesOf(step, rows, attempt.work(), engine.conf());
        tables += ReplayLookupTable.bytesFor(rows.count(), lookupBytes[i]);
      }
    }
    if (tables > engine.resources().fusedJoinMemory()) {
      throw Proof.cannotFit(steps.get(0));
    }
    Resources remaining = engine.resources().beside(tables);
    List<JoinValidation> joins = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      joins.add(
          new JoinValidation(
              i, steps.get(i), lookupBytes[i], ingested, joined, remaining, attempt.work(), null));
    }
    return new ValidationJob(joins, ingested.origins(), traits, remaining, engine, attempt);
  }

  Result run(boolean countsLineBreaks) throws IOException {

    JoinValidation first = joins.get(0);
    Optional<JoinProof.Decided> decided =
        JoinProofs.of(first.step())
            .decideByItself(first.ingested(), first.joined(), engine, attempt);
    if (decided.isPresent()) {
      return runAfter(decided.get(), countsLineBreaks);
    }
    if (!first.suitsShortProof()) {
      return run(name(), countsLineBreaks, false);
    }
    Result result = run(name(), countsLineBreaks, true);
    if (ShortProof.isConclusive(result.findings().get(0))) {
      ShortProof.addUnchangedRows(result.findings().get(0));
      return result;
    }
    attempt.delete(result.files(), engine.conf());
    return run(name() + " by key", countsLineBreaks, false);
  }

  private Result runAfter(JoinProof.Decided decided, boolean countsLineBreaks) throws IOException {
    Result result =
        new ValidationJob(
                List.of(joins.get(0).withNotes(decided.notes())),
                origins,
                traits,
                resources,
                engine,
                attempt)
            .run(name(), countsLineBreaks, false);
    result.findings().get(0).add(decided.findings());
    Storage.of(attempt.work(), engine.conf())
        .delete(Storage.child(attempt.folder(), JoinProof.Decided.FOLDER), true);
    return result;
  }

  private Result run(String name, boolean countsLineBreaks, boolean shortProof) throws IOException {
    JobResult job = engine.run(job(name, countsLineBreaks, shortProof), attempt, resources);
    List<Findings> all = Stream.generate(Findings::new).limit(joins.size()).toList();
    List<Findings[]> tasks = new ArrayList<>(job.mapSummaries(Findings[].class));
    tasks.addAll(job.reduceSummaries(Findings[].class));
    for (Findings[] task : tasks) {
      for (int i = 0; i < task.length; i++) {
        all.get(i).add(task[i]);
      }
    }
    return new Result(all, job.files());
  }

  private MapReduceJob job(String name, boolean countsLineBreaks, boolean shortProof) {

    // The large files of the result come first, so that smaller ones can even out the tasks.
    List<ValidationInput> inputs =
        joins.stream()
            .flatMap(join -> join.inputs().stream())
            .sorted(Comparator.comparing(input -> input.kind() != ValidationInput.Kind.OUTPUT))
            .toList();
    long shuffled = joins.stream().mapToLong(join -> join.shuffled(shortProof)).sum();
    double share =
        (double) shuffled / Math.max(1, inputs.stream().mapToLong(ValidationInput::bytes).sum());
    int reducers = resources.reducersFor(shuffled);
    List<Join> settings = new ArrayList<>();
    long leftBytes = joins.get(0).bytesOf(Side.LEFT);
    long bufferMemory = ValidationJobSettings.bufferMemory(resources, joins.size());
    for (JoinValidation join : joins) {
      settings.add(join.settings(shortProof, reducers, leftBytes, bufferMemory));
      leftBytes += join.bytesOf(Side.RIGHT);
    }
    return new MapReduceJob(
        name,
        new ValidationJobSettings(settings, origins, resources, traits, countsLineBreaks),
        ValidateMapper.class,
        Splits.mixed(inputs, share, resources),
        new MapReduceJob.Reduce(ValidateReducer.class, reducers, share),
        settings.stream().flatMap(join -> join.lookupFiles().stream()).map(RowFile::file).toList());
  }

  /**
   * Runs a map-only job that copies the rejected rows to their receipts. It needs no join to have
   * run.
   */
  List<StoredFile> copyRejected() throws IOException {
    List<ValidationInput> inputs =
        joins.stream().flatMap(join -> join.rejectedInputs().stream()).toList();
    if (inputs.isEmpty()) {
      return List.of();
    }
    List<Join> unjoined =
        joins.stream()
            .map(join -> new Join(join.step(), 1, 0, 0, List.of(), List.of(), null))
            .toList();
    var settings = new ValidationJobSettings(unjoined, origins, resources, traits, false);
    var splits = Splits.inOrder(inputs, 0, resources);
    var job = new MapReduceJob(name(), settings, ValidateMapper.class, splits, null, List.of());
    return engine.run(job, attempt).files();
  }

  private String name() {
    return "validate " + JoinStep.tablesOf(joins.stream().map(JoinValidation::step).toList());
  }
}
