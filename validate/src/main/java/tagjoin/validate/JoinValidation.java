package tagjoin.validate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.core.job.Cardinality;
import tagjoin.core.job.Side;
import tagjoin.core.mapreduce.Buckets;
import tagjoin.core.mapreduce.Engine;
import tagjoin.core.mapreduce.JobResult;
import tagjoin.core.mapreduce.MapReduceJob;
import tagjoin.core.mapreduce.MapReduceJob.Reduce;
import tagjoin.core.mapreduce.Resources;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.result.Ingested;
import tagjoin.core.result.Joined;
import tagjoin.core.result.Joined.JoinedStep;
import tagjoin.core.result.RowFile;
import tagjoin.core.result.Sifted;
import tagjoin.core.result.StoredRows;
import tagjoin.core.storage.Attempt;
import tagjoin.core.storage.StoredFile;
import tagjoin.validate.asof.Cuts;
import tagjoin.validate.asof.TimeSuffix;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.job.ValidateMapper;
import tagjoin.validate.job.ValidateReducer;
import tagjoin.validate.job.ValidateSettings;
import tagjoin.validate.job.ValidationInput;
import tagjoin.validate.job.ValidationInput.Kind;

/** Lays out and runs the job that counts both sides of a join again, and reads its result back. */
record JoinValidation(
    JoinStep step, Ingested ingested, Joined joined, Engine engine, Attempt attempt) {
  /** A bucket's keys should fit in a core's own cache. */
  private static final long ROWS_PER_BUCKET = 32_000;

  /** About what a row's tally takes in the shuffle. */
  private static final long TALLY_BYTES = 28;

  /**
   * The short proof is for tables of at least this many rows, since it may have to be done over.
   */
  private static final long ROWS_WORTH_A_SHORT_PROOF = 10_000;

  /** And only if the join set aside at most one part in this many of their bytes. */
  private static final int MOSTLY_THE_SAME = 8;

  /** What was found, and the receipts. */
  record Result(Findings findings, List<StoredFile> files) {}

  Result run(boolean mindsLineBreaks) throws IOException {
    if (mayBeProvedShortly()) {
      Result result = run(mindsLineBreaks, setAside());
      if (result.findings().needsNoMoreProof()) {
        result.findings().takeInQuietRows();
        return result;
      }
      attempt.delete(result.files(), engine.conf());
    }
    return run(mindsLineBreaks, null);
  }

  private boolean mayBeProvedShortly() {
    long setAside = setAside().stream().mapToLong(ValidationInput::bytes).sum();
    return step.skipsSame()
        && !step.isAsOf()
        && step.spec().checks().cardinality() == Cardinality.ONE_TO_ONE
        && input(Side.LEFT).count() >= ROWS_WORTH_A_SHORT_PROOF
        && setAside
            <= Math.min(
                engine.resources().rowMemory(),
                (input(Side.LEFT).bytes() + input(Side.RIGHT).bytes()) / MOSTLY_THE_SAME);
  }

  private Result run(boolean mindsLineBreaks, @Nullable List<ValidationInput> busyFrom)
      throws IOException {
    JobResult job = engine.run(job(mindsLineBreaks, busyFrom), attempt);
    Findings findings = new Findings();
    job.mapSummaries(Findings.class).forEach(findings::add);
    job.reduceSummaries(Findings.class).forEach(findings::add);
    return new Result(findings, job.files());
  }

  private MapReduceJob job(boolean mindsLineBreaks, @Nullable List<ValidationInput> busyFrom) {
    List<ValidationInput> inputs = inputs();
    Resources resources = engine.resources();
    long rows = keyedRows(Side.LEFT) + (busyFrom == null ? keyedRows(Side.RIGHT) : 0);
    long shuffled =
        (busyFrom == null ? expectedTallies() * tallyBytes() : rows * TALLY_BYTES)
            + inputs.stream()
                .filter(file -> file.kind() == Kind.SET_ASIDE)
                .mapToLong(ValidationInput::bytes)
                .sum();
    double share =
        (double) shuffled / Math.max(1, inputs.stream().mapToLong(ValidationInput::bytes).sum());
    // Keys may be most of a row, however long, and a bucket's must fit in memory.
    long bytes =
        Side.BOTH.stream()
            .mapToLong(side -> input(side).bytes() + sifted(side).filtered().bytes())
            .sum();
    int reducers = resources.reducersFor(shuffled);
    int buckets =
        Buckets.count(
            Math.max(rows / ROWS_PER_BUCKET, bytes / resources.rowMemory()),
            reducers,
            resources.bufferMemory());
    return new MapReduceJob(
        "validate "
            + step.right().name()
            + (busyFrom == null && mayBeProvedShortly() ? " by key" : ""),
        new ValidateSettings(
            step,
            ingested.origins(),
            resources,
            buckets,
            ingested.emptyStrings(),
            mindsLineBreaks,
            cutFrom(),
            busyFrom),
        ValidateMapper.class,
        resources.mixedSplits(inputs, share),
        new Reduce(ValidateReducer.class, reducers, share),
        List.of());
  }

  private long tallyBytes() {
    return TALLY_BYTES
        + (step.isAsOf() ? TimeSuffix.bytes(Side.LEFT) : 0)
        + (step.compare() == null ? 0 : 2 * Long.BYTES);
  }

  /**
   * Against a small table, the left's matched rows have so few keys that map tasks add them all up.
   */
  private long expectedTallies() {
    long left = keyedRows(Side.LEFT);
    long right = keyedRows(Side.RIGHT);
    long unmatchedAtMost = StoredFile.totalBytes(joined.of(step).unmatchedLeft()) / TALLY_BYTES;
    return right
        + (right < ROWS_PER_BUCKET
            ? Math.min(left, right * input(Side.LEFT).files().size() + unmatchedAtMost)
            : left);
  }

  /** The largest files come first, so that the smaller ones can even out the tasks. */
  private List<ValidationInput> inputs() {
    JoinedStep done = joined.of(step);
    List<ValidationInput> inputs =
        new ArrayList<>(inputs(Kind.OUTPUT, Side.LEFT, done.output().files()));
    for (Side side : Side.BOTH) {
      inputs.addAll(inputs(Kind.INPUT, side, input(side).files()));
      inputs.addAll(inputs(Kind.FILTERED, side, sifted(side).filtered().files()));
    }
    inputs.addAll(setAside());
    inputs.addAll(rejectedInputs());
    return inputs;
  }

  private List<ValidationInput> setAside() {
    JoinedStep done = joined.of(step);
    return Stream.of(
            inputs(Kind.SET_ASIDE, Side.LEFT, done.unmatchedLeft()),
            inputs(Kind.SET_ASIDE, Side.RIGHT, done.unmatchedRight()),
            inputs(Kind.PAIRS, Side.LEFT, done.pairs()))
        .flatMap(List::stream)
        .toList();
  }

  private List<ValidationInput> rejectedInputs() {
    return tableSides().stream()
        .flatMap(side -> inputs(Kind.REJECTED, side, rejected(side).files()).stream())
        .toList();
  }

  /** Does only that part of the job, which needs no join to have run. */
  List<StoredFile> copyRejected() throws IOException {
    if (rejectedInputs().isEmpty()) {
      return List.of();
    }
    ValidateSettings settings =
        new ValidateSettings(
            step, ingested.origins(), engine.resources(), 1, false, false, List.of(), null);
    return engine
        .run(
            new MapReduceJob(
                "validate " + step.right().name(),
                settings,
                ValidateMapper.class,
                engine.resources().splits(rejectedInputs()),
                null,
                List.of()),
            attempt)
        .files();
  }

  private List<ValidationInput> inputs(Kind kind, Side side, List<StoredFile> stored) {
    return stored.stream()
        .map(file -> new ValidationInput(kind, side, file.in(attempt.work()), file.bytes()))
        .toList();
  }

  /** The sides that are tables, and not the result of an earlier join. */
  List<Side> tableSides() {
    return step.number() == 1 ? Side.BOTH : List.of(Side.RIGHT);
  }

  StoredRows input(Side side) {
    return sifted(side).rows();
  }

  private long keyedRows(Side side) {
    return input(side).count() + sifted(side).filtered().count();
  }

  private Sifted sifted(Side side) {
    return joined.named(step.input(side).source(), ingested);
  }

  private List<RowFile> cutFrom() {
    Sifted right = sifted(Side.RIGHT);
    boolean small =
        right.all() <= Cuts.MOST_ROWS
            && right.rows().bytes() + right.filtered().bytes() <= engine.resources().rowMemory();
    return step.isAsOf() && small
        ? RowFile.of(
            Stream.concat(right.rows().files().stream(), right.filtered().files().stream())
                .toList(),
            attempt.work())
        : List.of();
  }

  private StoredRows rejected(Side side) {
    return ingested.table(step.input(side).name()).rejected();
  }
}
