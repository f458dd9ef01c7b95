package tagjoin.validate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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
import tagjoin.storage.StoredFile;
import tagjoin.validate.check.Proof;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.job.ValidateMapper;
import tagjoin.validate.job.ValidateReducer;
import tagjoin.validate.job.ValidationJobSettings;
import tagjoin.validate.job.ValidationJobSettings.Join;
import tagjoin.validate.proof.ValidationInput;
import tagjoin.validate.proof.compare.ShortProof;
import tagjoin.validate.proof.replay.ReplayLookupTable;

/**
 * Lays out and runs the job that counts both sides of some joins again, and reads their result
 * back.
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
      List<JoinStep> pass,
      IngestResult ingested,
      JoinResult joined,
      RowTraits traits,
      Engine engine,
      Attempt attempt)
      throws IOException {
    long[] heldBytes = new long[pass.size()];
    long tables = 0;
    for (int i = 0; i < pass.size(); i++) {
      JoinStep step = pass.get(i);
      if (joined.joins().containsKey(step.name())) {
        StoredRows held = JoinValidation.held(step, ingested, joined);
        heldBytes[i] =
            held.bytes() + KeySizeEstimator.bytesOf(step, held, attempt.work(), engine.conf());
        tables += ReplayLookupTable.bytesFor(held.count(), heldBytes[i]);
      }
    }
    if (tables > engine.resources().fusedJoinMemory()) {
      throw Proof.cannotFit(pass.get(0));
    }
    Resources room = engine.resources().beside(tables);
    List<JoinValidation> joins = new ArrayList<>();
    for (int i = 0; i < pass.size(); i++) {
      joins.add(
          new JoinValidation(i, pass.get(i), heldBytes[i], ingested, joined, room, attempt.work()));
    }
    return new ValidationJob(joins, ingested.origins(), traits, room, engine, attempt);
  }

  Result run(boolean mindsLineBreaks) throws IOException {

    if (!joins.get(0).suitsShortProof()) {
      return run(name(), mindsLineBreaks, false);
    }
    Result result = run(name(), mindsLineBreaks, true);
    if (ShortProof.isConclusive(result.findings().get(0))) {
      ShortProof.addUnchangedRows(result.findings().get(0));
      return result;
    }
    attempt.delete(result.files(), engine.conf());
    return run(name() + " by key", mindsLineBreaks, false);
  }

  private Result run(String name, boolean mindsLineBreaks, boolean shortly) throws IOException {
    JobResult job = engine.run(job(name, mindsLineBreaks, shortly), attempt, resources);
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

  private MapReduceJob job(String name, boolean mindsLineBreaks, boolean shortly) {

    // The large files of the result come first, so that smaller ones can even out the tasks.
    List<ValidationInput> inputs =
        joins.stream()
            .flatMap(join -> join.inputs().stream())
            .sorted(Comparator.comparing(input -> input.kind() != ValidationInput.Kind.OUTPUT))
            .toList();
    long shuffled = joins.stream().mapToLong(join -> join.shuffled(shortly)).sum();
    double share =
        (double) shuffled / Math.max(1, inputs.stream().mapToLong(ValidationInput::bytes).sum());
    int reducers = resources.reducersFor(shuffled);
    List<Join> settings = new ArrayList<>();
    long leftBytes = joins.get(0).bytesOf(Side.LEFT);
    long bufferMemory = ValidationJobSettings.bufferMemory(resources, joins.size());
    for (JoinValidation join : joins) {
      settings.add(join.settings(shortly, reducers, leftBytes, bufferMemory));
      leftBytes += join.bytesOf(Side.RIGHT);
    }
    return new MapReduceJob(
        name,
        new ValidationJobSettings(settings, origins, resources, traits, mindsLineBreaks),
        ValidateMapper.class,
        Splits.mixed(inputs, share, resources),
        new MapReduceJob.Reduce(ValidateReducer.class, reducers, share),
        settings.stream().flatMap(join -> join.held().stream()).map(RowFile::file).toList());
  }

  /** Does only that part of the job, which needs no join to have run. */
  List<StoredFile> copyRejected() throws IOException {
    List<ValidationInput> inputs =
        joins.stream().flatMap(join -> join.rejectedInputs().stream()).toList();
    if (inputs.isEmpty()) {
      return List.of();
    }
    List<Join> steps =
        joins.stream()
            .map(join -> new Join(join.step(), 1, 0, 0, List.of(), List.of(), null))
            .toList();
    var settings = new ValidationJobSettings(steps, origins, resources, traits, false);
    var splits = Splits.inOrder(inputs, 0, resources);
    var job = new MapReduceJob(name(), settings, ValidateMapper.class, splits, null, List.of());
    return engine.run(job, attempt).files();
  }

  private String name() {
    return "validate " + JoinStep.tablesOf(joins.stream().map(JoinValidation::step).toList());
  }
}
