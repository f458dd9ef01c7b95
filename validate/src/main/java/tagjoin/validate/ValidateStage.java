package tagjoin.validate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import tagjoin.core.job.JobSpec;
import tagjoin.core.job.Side;
import tagjoin.core.mapreduce.Buckets;
import tagjoin.core.mapreduce.Engine;
import tagjoin.core.mapreduce.JobResult;
import tagjoin.core.mapreduce.MapReduceJob;
import tagjoin.core.mapreduce.MapReduceJob.Reduce;
import tagjoin.core.mapreduce.Resources;
import tagjoin.core.message.Message;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.result.Check;
import tagjoin.core.result.Ingested;
import tagjoin.core.result.Joined;
import tagjoin.core.result.Joined.JoinedStep;
import tagjoin.core.result.StoredRows;
import tagjoin.core.storage.Attempt;
import tagjoin.core.storage.ChecksummedFiles;
import tagjoin.core.storage.StoredFile;
import tagjoin.validate.check.JoinJudge;
import tagjoin.validate.check.Proof;
import tagjoin.validate.check.ReaderWarnings;
import tagjoin.validate.check.TableJudge;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.job.ReceiptWriter;
import tagjoin.validate.job.ValidateMapper;
import tagjoin.validate.job.ValidateReducer;
import tagjoin.validate.job.ValidateSettings;
import tagjoin.validate.job.ValidationInput;
import tagjoin.validate.job.ValidationInput.Kind;

/**
 * The third stage: one job for each join, which counts both sides again and reads the result back.
 */
public final class ValidateStage {
  /** A bucket's keys should fit in a core's own cache. */
  private static final long ROWS_PER_BUCKET = 32_000;

  /** About what a row's tally takes in the shuffle. */
  private static final long TALLY_BYTES = 24;

  private final Ingested ingested;
  private final Joined joined;
  private final Engine engine;
  private final Attempt attempt;
  private final List<StoredFile> files = new ArrayList<>();

  private ValidateStage(Ingested ingested, Joined joined, Engine engine, Attempt attempt) {
    this.ingested = ingested;
    this.joined = joined;
    this.engine = engine;
    this.attempt = attempt;
  }

  public static Validated run(
      JobSpec job,
      List<JoinStep> steps,
      Ingested ingested,
      Joined joined,
      Engine engine,
      Attempt attempt)
      throws IOException {
    ValidateStage stage = new ValidateStage(ingested, joined, engine, attempt);
    List<TableJudge> tables =
        job.tables().stream()
            .map(table -> new TableJudge(table, ingested.table(table.name()), ingested.origins()))
            .toList();
    List<Check> checks =
        new ArrayList<>(tables.stream().flatMap(table -> table.checks().stream()).toList());
    ReaderWarnings readers = new ReaderWarnings(job.output());
    List<Message> warnings =
        new ArrayList<>(readers.ofColumns(steps.get(steps.size() - 1).columns()));
    List<Findings> all = new ArrayList<>();
    for (JoinStep step : steps) {
      Findings findings = stage.examine(step, readers.mindsLineBreaks());
      all.add(findings);
      JoinJudge join = new JoinJudge(step, findings, ingested.origins());
      checks.addAll(join.checks());
      join.warnings().forEach(warnings::add);
      checks.add(
          Proof.of(
              step,
              findings,
              stage.input(step, Side.LEFT).count(),
              stage.input(step, Side.RIGHT).count(),
              tableSides(step).stream()
                  .map(side -> ingested.table(step.input(side).name()))
                  .toList()));
    }

    warnings.addAll(readers.ofLineBreaks(all.get(all.size() - 1).rowsWithLineBreaks()));
    tables.stream().flatMap(TableJudge::warnings).forEach(warnings::add);
    return new Validated(all, checks, warnings, attempt.name(), stage.files);
  }

  private Findings examine(JoinStep step, boolean mindsLineBreaks) throws IOException {
    List<ValidationInput> inputs = inputs(step);
    Resources resources = engine.resources();
    long rows = input(step, Side.LEFT).count() + input(step, Side.RIGHT).count();
    long shuffled =
        expectedTallies(step) * TALLY_BYTES
            + inputs.stream()
                .filter(file -> file.kind() == Kind.SET_ASIDE)
                .mapToLong(ValidationInput::bytes)
                .sum();
    double share =
        (double) shuffled / Math.max(1, inputs.stream().mapToLong(ValidationInput::bytes).sum());
    // Keys may be most of a row, however long, and a bucket's must fit in memory.
    long bytes = input(step, Side.LEFT).bytes() + input(step, Side.RIGHT).bytes();
    int reducers = resources.reducersFor(shuffled);
    int buckets =
        Buckets.count(
            Math.max(rows / ROWS_PER_BUCKET, bytes / resources.rowMemory()),
            reducers,
            resources.bufferMemory());
    JobResult result =
        engine.run(
            new MapReduceJob(
                "validate " + step.right().name(),
                new ValidateSettings(
                    step,
                    ingested.origins(),
                    resources,
                    buckets,
                    ingested.emptyStrings(),
                    mindsLineBreaks),
                ValidateMapper.class,
                resources.mixedSplits(inputs, share),
                new Reduce(ValidateReducer.class, reducers, share),
                List.of()),
            attempt);
    files.addAll(result.files());
    addEmptyParts(step);

    Findings findings = new Findings();
    result.mapSummaries(Findings.class).forEach(findings::add);
    result.reduceSummaries(Findings.class).forEach(findings::add);
    return findings;
  }

  /**
   * Against a small table, the left's matched rows have so few keys that map tasks add them all up.
   */
  private long expectedTallies(JoinStep step) {
    long left = input(step, Side.LEFT).count();
    long right = input(step, Side.RIGHT).count();
    long unmatchedAtMost = StoredFile.totalBytes(joined.of(step).unmatchedLeft()) / TALLY_BYTES;
    return right
        + (right < ROWS_PER_BUCKET
            ? Math.min(left, right * input(step, Side.LEFT).files().size() + unmatchedAtMost)
            : left);
  }

  /** The largest files come first, so that the smaller ones can even out the tasks. */
  private List<ValidationInput> inputs(JoinStep step) {
    JoinedStep done = joined.of(step);
    List<ValidationInput> inputs =
        new ArrayList<>(inputs(Kind.OUTPUT, Side.LEFT, done.output().files()));
    for (Side side : Side.BOTH) {
      inputs.addAll(inputs(Kind.INPUT, side, input(step, side).files()));
      inputs.addAll(
          inputs(Kind.SET_ASIDE, side, side.pick(done.unmatchedLeft(), done.unmatchedRight())));
    }
    tableSides(step)
        .forEach(side -> inputs.addAll(inputs(Kind.REJECTED, side, rejected(step, side).files())));

    return inputs;
  }

  private List<ValidationInput> inputs(Kind kind, Side side, List<StoredFile> stored) {
    return stored.stream()
        .map(file -> new ValidationInput(kind, side, file.in(attempt.work()), file.bytes()))
        .toList();
  }

  /** Each folder has a part even if it has no rows, so that scripts need no special case. */
  private void addEmptyParts(JoinStep step) throws IOException {
    ChecksummedFiles maker = attempt.files(engine.conf());
    List<ReceiptWriter> parts = new ArrayList<>();
    Side.BOTH.forEach(
        side -> parts.add(ReceiptWriter.unmatched(step, side, ingested.origins(), maker, 0)));
    tableSides(step)
        .forEach(
            side ->
                parts.add(
                    ReceiptWriter.rejected(step.input(side).name(), ingested.origins(), maker, 0)));
    for (ReceiptWriter part : parts) {
      if (attempt.filesIn(part.folder(), files).isEmpty()) {
        part.open().close();
      }
    }
    files.addAll(maker.made());
  }

  /** The sides that are tables, and not the result of an earlier join. */
  private static List<Side> tableSides(JoinStep step) {
    return step.number() == 1 ? Side.BOTH : List.of(Side.RIGHT);
  }

  private StoredRows input(JoinStep step, Side side) {
    return joined.input(step, side, ingested);
  }

  private StoredRows rejected(JoinStep step, Side side) {
    return ingested.table(step.input(side).name()).rejected();
  }
}
