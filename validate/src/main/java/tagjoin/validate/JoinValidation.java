package tagjoin.validate;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.formats.parquet.ParquetRange;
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
import tagjoin.spec.MatchRule;
import tagjoin.spec.Side;
import tagjoin.storage.StoredFile;
import tagjoin.validate.check.Proof;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.job.JoinProofs;
import tagjoin.validate.job.ValidationJobSettings;
import tagjoin.validate.proof.FailedProof;
import tagjoin.validate.proof.ValidationInput;
import tagjoin.validate.proof.ValidationInput.Kind;
import tagjoin.validate.proof.compare.ShortProof;

/**
 * The driver's view of one join's validation. It lists the files to read, estimates the shuffle,
 * and builds the tasks' settings.
 *
 * @param index the join's position among those that were fused with it
 * @param lookupBytes see {@link ValidationJobSettings.Join#lookupBytes}
 * @param notes null unless the kind of join has {@link JoinProof.Decided decided} on its rows
 *     already
 */
record JoinValidation(
    int index,
    JoinStep step,
    long lookupBytes,
    IngestResult ingested,
    JoinResult joined,
    Resources resources,
    Path work,
    @Nullable List<StoredFile> notes) {
  /** A bucket's keys should fit in a core's own cache. */
  private static final long ROWS_PER_BUCKET = 10_000;

  /** The distinct keys that fit in the mapper's pre-aggregation table. */
  private static final long FEW_KEYS = 32_000;

  /** About how many rows a map task counts before it flushes that table. */
  private static final long ROWS_PER_FILE = 250_000;

  /** About how many bytes one row's aggregate takes in the shuffle. */
  private static final long AGGREGATE_BYTES = 28;

  boolean suitsShortProof() {
    long setAside = setAside().stream().mapToLong(ValidationInput::bytes).sum();
    return index == 0
        && ShortProof.isWorthTrying(
            step, input(Side.LEFT), input(Side.RIGHT), setAside, resources.rowMemory());
  }

  /** Estimates the bytes that this join's validation shuffles. */
  long shuffled(boolean shortProof) {
    return (notes != null
            ? StoredFile.totalBytes(notes)
            : shortProof
                ? keyedRows(Side.LEFT) * AGGREGATE_BYTES
                : expectedAggregates() * aggregateBytes())
        + joined.of(step).unmatchedLeft().unpackedBytes()
        + joined.of(step).unmatchedRight().unpackedBytes();
  }

  /**
   * Builds the tasks' settings. The caller gives {@code leftBytes}, since a fused join's left side
   * was never stored.
   */
  ValidationJobSettings.Join settings(
      boolean shortProof, int reducers, long leftBytes, long bufferMemory) {

    long rows =
        notes != null
            ? shuffled(false) / AGGREGATE_BYTES
            : shortProof ? keyedRows(Side.LEFT) : mostKeys();
    // Keys may be most of a row, however long, and a bucket's must fit in memory.
    long bytes = leftBytes + bytesOf(Side.RIGHT);
    return new ValidationJobSettings.Join(
        step,
        BucketWriter.count(
            Math.max(rows / ROWS_PER_BUCKET, bytes / resources.rowMemory()),
            reducers,
            bufferMemory),
        input(Side.RIGHT).count(),
        lookupBytes,
        RowFile.of(lookupRows(step, ingested, joined).files(), work),
        RowFile.of(
            JoinProofs.of(step).filesForMapTasks(filteredTable(Side.RIGHT), resources.rowMemory()),
            work),
        shortProof ? setAside() : null);
  }

  /** Returns the proof's check, or throws if the findings refute the join's result. */
  Check prove(Findings findings) {
    List<IngestedTable> tables = tables().map(ingested::table).toList();
    long toKeep =
        Side.BOTH.stream()
            .filter(side -> step.input(side).keepsFiltered())
            .mapToLong(side -> filteredTable(side).filtered().count())
            .sum();
    if (findings.keptFiltered() != toKeep) {
      throw FailedProof.of(step, "it did not keep each filtered row");
    }
    long leftRows = input(Side.LEFT).count();
    return Proof.of(step, joined.of(step), findings, leftRows, input(Side.RIGHT).count(), tables);
  }

  /**
   * Returns the right rows that a {@code Replay} must look up, or none if the join's result was
   * stored.
   */
  static StoredRows lookupRows(JoinStep step, IngestResult ingested, JoinResult joined) {
    return joined.of(step).pipelined()
        ? joined.named(step.right().source(), ingested).rows()
        : StoredRows.NONE;
  }

  long bytesOf(Side side) {
    return input(side).unpackedBytes() + filteredTable(side).filtered().unpackedBytes();
  }

  /**
   * Estimates the most distinct keys on both sides. A matched left row adds none, except under
   * {@code as_of}, where its time is part of its key.
   */
  private long mostKeys() {
    long right = keyedRows(Side.RIGHT);
    long others =
        filteredTable(Side.LEFT).filtered().count() + joined.of(step).unmatchedLeft().count();
    return right
        + (step.kind().matchesByKeysAlone()
            ? Math.min(keyedRows(Side.LEFT), right + others)
            : keyedRows(Side.LEFT));
  }

  private long aggregateBytes() {
    return AGGREGATE_BYTES
        + JoinProofs.of(step).suffixBytes(Side.LEFT)
        + (step.compare() == null ? 0 : 2 * Long.BYTES);
  }

  /**
   * Estimates how many aggregates are shuffled. If the right table is small, pre-aggregation
   * reduces the matched left rows to one for each key and file.
   */
  private long expectedAggregates() {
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
      if (notes == null) {
        inputs.addAll(inputs(Kind.INPUT, side, input(side).files(), input(side).inPlace()));
      }
      inputs.addAll(inputs(Kind.FILTERED, side, filteredTable(side).filtered().files()));
    }
    inputs.addAll(inputs(Kind.NOTES, Side.RIGHT, notes == null ? List.of() : notes));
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
    return tables()
        .flatMap(
            table ->
                RowFile.of(ingested.table(table).rejected().files(), work).stream()
                    .map(
                        file -> new ValidationInput(index, Kind.REJECTED, Side.RIGHT, file, table)))
        .toList();
  }

  private List<ValidationInput> inputs(Kind kind, Side side, List<StoredFile> stored) {
    return inputs(kind, side, stored, List.of());
  }

  private List<ValidationInput> inputs(
      Kind kind, Side side, List<StoredFile> stored, List<ParquetRange> inPlace) {
    return RowFile.of(stored, inPlace, work).stream()
        .map(file -> new ValidationInput(index, kind, side, file))
        .toList();
  }

  /** The tables that this join is the first to read. */
  private Stream<String> tables() {
    return Stream.concat(
        (step.number() == 1 ? Side.BOTH : List.of(Side.RIGHT))
            .stream().map(side -> step.input(side).name()),
        step.spec().listed().map(MatchRule.Listed::table));
  }

  private StoredRows input(Side side) {
    return filteredTable(side).rows();
  }

  private long keyedRows(Side side) {
    return input(side).count() + filteredTable(side).filtered().count();
  }

  private FilteredTable filteredTable(Side side) {
    return joined.named(step.input(side).source(), ingested);
  }

  JoinValidation withNotes(List<StoredFile> files) {
    return new JoinValidation(index, step, lookupBytes, ingested, joined, resources, work, files);
  }
}
