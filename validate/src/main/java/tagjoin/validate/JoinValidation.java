package tagjoin.validate;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import tagjoin.plan.JoinStep;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.IngestedTable;
import tagjoin.plan.result.JoinResult;
import tagjoin.plan.result.JoinResult.JoinedStep;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.Resources;
import tagjoin.runtime.shuffle.BucketWriter;
import tagjoin.runtime.task.RowFile;
import tagjoin.spec.Side;
import tagjoin.storage.StoredFile;
import tagjoin.validate.check.Proof;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.job.JoinProofs;
import tagjoin.validate.job.ValidationJobSettings;
import tagjoin.validate.proof.ValidationInput;
import tagjoin.validate.proof.ValidationInput.Kind;
import tagjoin.validate.proof.compare.ShortProof;

/**
 * What validation reads and shuffles for one join.
 *
 * @param index its place in its pass
 * @param heldBytes see {@link ValidationJobSettings.Join#heldBytes}
 */
record JoinValidation(
    int index,
    JoinStep step,
    long heldBytes,
    IngestResult ingested,
    JoinResult joined,
    Resources resources,
    Path work) {
  /** A bucket's keys should fit in a core's own cache. */
  private static final long ROWS_PER_BUCKET = 10_000;

  /** A map task's table has room for so many. */
  private static final long FEW_KEYS = 32_000;

  /** About how many rows a map task counts at one go. */
  private static final long ROWS_PER_FILE = 250_000;

  /** About what a row's tally takes in the shuffle. */
  private static final long TALLY_BYTES = 28;

  boolean suitsShortProof() {
    long setAside = setAside().stream().mapToLong(ValidationInput::bytes).sum();
    return index == 0
        && ShortProof.isWorthTrying(
            step, input(Side.LEFT), input(Side.RIGHT), setAside, resources.rowMemory());
  }

  /** About how many bytes. */
  long shuffled(boolean shortly) {
    return (shortly ? keyedRows(Side.LEFT) * TALLY_BYTES : expectedTallies() * tallyBytes())
        + joined.of(step).unmatchedLeft().unpackedBytes()
        + joined.of(step).unmatchedRight().unpackedBytes();
  }

  /** {@code leftBytes} stands in for those of a left side that was not stored. */
  ValidationJobSettings.Join settings(
      boolean shortly, int reducers, long leftBytes, long bufferMemory) {

    long rows = shortly ? keyedRows(Side.LEFT) : mostKeys();
    // Keys may be most of a row, however long, and a bucket's must fit in memory.
    long bytes = leftBytes + bytesOf(Side.RIGHT);
    return new ValidationJobSettings.Join(
        step,
        BucketWriter.count(
            Math.max(rows / ROWS_PER_BUCKET, bytes / resources.rowMemory()),
            reducers,
            bufferMemory),
        input(Side.RIGHT).count(),
        heldBytes,
        RowFile.of(held(step, ingested, joined).files(), work),
        RowFile.of(
            JoinProofs.of(step).filesForMapTasks(sifted(Side.RIGHT), resources.rowMemory()), work),
        shortly ? setAside() : null);
  }

  /** Returns the proof's check, or throws if the findings refute the join's result. */
  Check prove(Findings findings) {
    List<IngestedTable> tables = tableSides().stream().map(this::table).toList();
    long leftRows = input(Side.LEFT).count();
    return Proof.of(step, joined.of(step), findings, leftRows, input(Side.RIGHT).count(), tables);
  }

  /** The rows that a {@code Replay} looks up. */
  static StoredRows held(JoinStep step, IngestResult ingested, JoinResult joined) {
    return joined.of(step).pipelined()
        ? joined.named(step.right().source(), ingested).rows()
        : StoredRows.NONE;
  }

  long bytesOf(Side side) {
    return input(side).unpackedBytes() + sifted(side).filtered().unpackedBytes();
  }

  /**
   * A matched left row has the key of a right one, but under {@code as_of} each brings its own
   * time.
   */
  private long mostKeys() {
    long right = keyedRows(Side.RIGHT);
    long others = sifted(Side.LEFT).filtered().count() + joined.of(step).unmatchedLeft().count();
    return right
        + (step.kind().matchesByKeysAlone()
            ? Math.min(keyedRows(Side.LEFT), right + others)
            : keyedRows(Side.LEFT));
  }

  private long tallyBytes() {
    return TALLY_BYTES
        + JoinProofs.of(step).suffixBytes(Side.LEFT)
        + (step.compare() == null ? 0 : 2 * Long.BYTES);
  }

  /**
   * Against a small table, the left's matched rows have so few keys that map tasks add them all up.
   */
  private long expectedTallies() {
    long left = keyedRows(Side.LEFT);
    long right = keyedRows(Side.RIGHT);
    long unmatched = joined.of(step).unmatchedLeft().count();
    return right
        + (right < FEW_KEYS
            ? Math.min(left, right * (1 + left / ROWS_PER_FILE) + unmatched)
            : left);
  }

  List<ValidationInput> inputs() {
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
    List<ValidationInput> inputs = new ArrayList<>();
    inputs.addAll(inputs(Kind.SET_ASIDE, Side.LEFT, done.unmatchedLeft().files()));
    inputs.addAll(inputs(Kind.SET_ASIDE, Side.RIGHT, done.unmatchedRight().files()));
    inputs.addAll(inputs(Kind.PAIRS, Side.LEFT, done.pairs()));
    return inputs;
  }

  List<ValidationInput> rejectedInputs() {
    return tableSides().stream()
        .flatMap(side -> inputs(Kind.REJECTED, side, table(side).rejected().files()).stream())
        .toList();
  }

  private List<ValidationInput> inputs(Kind kind, Side side, List<StoredFile> stored) {
    return stored.stream()
        .map(file -> new ValidationInput(index, kind, side, file.in(work), file.bytes()))
        .toList();
  }

  /** The sides that are tables, and not the result of an earlier join. */
  private List<Side> tableSides() {
    return step.number() == 1 ? Side.BOTH : List.of(Side.RIGHT);
  }

  private StoredRows input(Side side) {
    return sifted(side).rows();
  }

  private long keyedRows(Side side) {
    return input(side).count() + sifted(side).filtered().count();
  }

  private FilteredTable sifted(Side side) {
    return joined.named(step.input(side).source(), ingested);
  }

  private IngestedTable table(Side side) {
    return ingested.table(step.input(side).name());
  }
}
