package tagjoin.validate.job;

import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Causes;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.formats.output.PartFormats;
import tagjoin.formats.parquet.ParquetRange;
import tagjoin.formats.part.ColumnarFormat;
import tagjoin.formats.part.PartFormat;
import tagjoin.plan.JoinInput;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.shuffle.BucketWriter;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.task.Heartbeat;
import tagjoin.runtime.task.Task;
import tagjoin.spec.PartSettings;
import tagjoin.spec.Side;
import tagjoin.storage.Storage;
import tagjoin.validate.diagnose.LooseHash;
import tagjoin.validate.findings.ColumnFindings;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.SideProjectionHasher;
import tagjoin.validate.proof.ValidateSettings;
import tagjoin.validate.proof.ValidationInput;
import tagjoin.validate.proof.ValidationInput.Kind;
import tagjoin.validate.proof.compare.ComparedCells;
import tagjoin.validate.proof.compare.PairAudit;
import tagjoin.validate.proof.compare.SuspectKeys;
import tagjoin.validate.proof.compare.UnchangedRows;
import tagjoin.validate.proof.output.ReadBack;
import tagjoin.validate.proof.output.UnmatchedRowPredictor;
import tagjoin.validate.receipts.ReceiptWriter;

/**
 * A map task's work for one join. What it does with a file depends on the file's {@link Kind}:
 *
 * <ul>
 *   <li>Input and filtered rows are counted by key, in a {@link KeyCounter}.
 *   <li>Set-aside rows are shuffled to their key's bucket, where the reducer finds their reason.
 *   <li>Pairs are compared again, by a {@link PairAudit}.
 *   <li>Rejected rows are copied to their receipts, and so are filtered ones if their table keeps
 *       them.
 *   <li>The output is read back into a checksum.
 * </ul>
 */
final class InputAudit {

  private final Task task;
  private final ValidateSettings settings;
  private final JoinStep step;
  private final BucketWriter buckets;
  private final Findings findings = new Findings();
  private final Map<String, ReceiptWriter> rejected = new HashMap<>();
  private final Map<Side, ReceiptWriter> filtered = new EnumMap<>(Side.class);
  private final LooseHash loose;
  private @Nullable KeyCounter counter;
  private int countedTag;
  private @Nullable Function<Side, KeyReader.@Nullable Suffix> suffixes;
  private @Nullable PairAudit pairs;
  private final @Nullable SuspectKeys suspects;
  private final BucketWriter unchangedKeys;
  private int bucketForNoKey;

  InputAudit(Task task, ValidateSettings settings, Shuffle shuffle) throws IOException {
    this.task = task;
    this.settings = settings;
    this.step = settings.step();
    this.loose = new LooseHash(step.left().key());
    List<ValidationInput> suspectFiles = settings.suspectKeyFiles();
    long memory = settings.bufferMemory() / (suspectFiles == null ? 1 : 2);
    this.buckets = new BucketWriter(shuffle, settings.buckets(), memory);
    this.suspects = suspectFiles == null ? null : new SuspectKeys(step, suspectFiles, task);
    this.unchangedKeys =
        new BucketWriter(shuffle, suspectFiles == null ? 1 : settings.buckets(), memory);
    unchangedKeys.useTag(ValidationInput.UNCHANGED_TAG);
  }

  Findings findings() {
    return findings;
  }

  /**
   * Returns the counter for left rows that a replay makes. Any other call may finish that counter,
   * so do not keep it.
   */
  KeyCounter leftCounter() throws IOException {
    switchTo(Kind.INPUT, Side.LEFT);
    return counterFor(Kind.INPUT, Side.LEFT);
  }

  private void switchTo(Kind kind, Side side) throws IOException {
    int tag = ValidationInput.tag(kind, side);
    if (tag != countedTag) {
      endCounting();
    }
    buckets.useTag(tag);
  }

  void accept(ValidationInput input) throws IOException {
    switchTo(input.kind(), input.side());
    switch (input.kind()) {
      case INPUT -> countKeys(input);
      case FILTERED -> readFiltered(input);
      case SET_ASIDE -> readBlocks(input, Block.rowsTo(toKeyBuckets(input.side())));
      case PAIRS -> readBlocks(input, Block.rowsTo(pairs()));
      case REJECTED -> readBlocks(input, Block.rowsTo(toRejected(input.table())));
      case NOTES ->
          readBlocks(input, Block.rowsTo(note -> buckets.add(bucketOfPlaced(note.origin()), note)));
      case OUTPUT -> readBack(input);
    }
  }

  private void countKeys(ValidationInput input) throws IOException {
    ParquetRange inPlace = input.rows().inPlace();
    if (inPlace == null) {
      readBlocks(input, toKeyCounts(input.side()));
    } else {
      task.readBatches(inPlace, counterFor(Kind.INPUT, input.side()).batches());
    }
  }

  private void readFiltered(ValidationInput input) throws IOException {
    if (step.kind().rules().isEmpty()) {
      readBlocks(input, counterFor(Kind.FILTERED, input.side()));
    }
    JoinInput table = step.input(input.side());
    if (table.keepsFiltered()) {
      ReceiptWriter file =
          filtered.computeIfAbsent(
              input.side(),
              unseen ->
                  ReceiptWriter.filtered(table, settings.origins(), task.files(), task.number()));
      // No other row was kept in its place, so _kept_at is null.
      Projection afterNull =
          new Projection(
              IntStream.range(Projection.NULL, table.stored().size()).toArray(),
              table.stored().size());
      readBlocks(
          input,
          Block.rowsTo(
              row -> {
                findings.addKeptFiltered();
                file.add("filtered", afterNull.of(row));
              }));
    }
  }

  private BlockSink toKeyCounts(Side side) throws IOException {
    KeyCounter byKey = counterFor(Kind.INPUT, side);
    return suspects == null
        ? byKey
        : new UnchangedRows(settings, side, suspects, unchangedKeys, findings, byKey);
  }

  private void readBlocks(ValidationInput input, BlockSink blocks) throws IOException {
    task.readBlocks(input.rows(), blocks);
  }

  void finish() throws IOException {
    endCounting();
    buckets.flush();
    unchangedKeys.flush();
    for (ReceiptWriter file : rejected.values()) {
      file.close();
    }
    for (ReceiptWriter file : filtered.values()) {
      file.close();
    }
    if (pairs != null) {
      pairs.close();
    }
  }

  private PairAudit pairs() {
    pairs = pairs == null ? new PairAudit(settings, findings, task) : pairs;
    return pairs;
  }

  private KeyCounter counterFor(Kind kind, Side side) throws IOException {
    if (counter == null) {
      // Of filtered rows only the keys count, so what else is found about them is thrown away.
      Findings into = kind == Kind.FILTERED ? new Findings() : findings;
      if (suffixes == null) {
        suffixes = JoinProofs.of(step).suffixes(settings, task);
      }
      counter = new KeyCounter(settings, side, buckets, into, suffixes.apply(side), task.conf());
      countedTag = ValidationInput.tag(kind, side);
    }
    return counter;
  }

  private void endCounting() throws IOException {
    if (counter != null) {
      counter.finish();
      counter = null;
    }
  }

  private RowSink toKeyBuckets(Side side) {
    KeyReader keys = step.input(side).keyReader();
    ComparedCells cells =
        new ComparedCells(step, side, ColumnFindings.Cells.UNMATCHED, findings.compared());
    UnmatchedRowPredictor predictor =
        new UnmatchedRowPredictor(step, side, settings.traits(), task.conf(), findings.predicted());
    Predicate<Row> staysOpen = step.staysOpen(side);
    SideProjectionHasher wholeRows =
        SideProjectionHasher.ofWholeRows(step, side, settings.traits());
    boolean hasNotes = step.kind().rules().isPresent();
    return row -> {
      if (staysOpen.test(row)) {
        findings.open(side).withheld().addPlaced(row);
      } else {
        predictor.accept(row);
      }
      cells.add(row);
      buckets.add(hasNotes ? bucketOfPlaced(wholeRows.placed(row)) : bucketOfKey(keys, row), row);
    };
  }

  private int bucketOfKey(KeyReader keys, Row row) {
    bucketForNoKey = (bucketForNoKey + 1) % settings.buckets();
    return keys.read(row) == KeyReader.Status.PRESENT
        ? ByteHash.bucket(loose.of(keys.key()), settings.buckets())
        : bucketForNoKey;
  }

  private int bucketOfPlaced(long placedHash) {
    return (int) (placedHash % settings.buckets());
  }

  private RowSink toRejected(String table) {
    ReceiptWriter file =
        rejected.computeIfAbsent(
            table,
            unseen ->
                ReceiptWriter.rejected(table, settings.origins(), task.files(), task.number()));
    return row -> {
      findings.addRejected(row);
      file.add(null, row);
    };
  }

  private void readBack(ValidationInput output) throws IOException {
    ReadBack rows = new ReadBack(step, findings.written());
    PartSettings parts = step.parts();
    if (parts == null) {
      readBlocks(output, Block.rowsTo(rows));
      return;
    }
    RowSink sink =
        row -> {
          rows.accept(row);
          if (settings.countsLineBreaks()) {
            findings.countLineBreaks(row);
          }
          if (findings.written().rows() % Heartbeat.STEPS == 0) {
            task.heartbeat();
          }
        };
    Path part = output.file();
    try {
      PartFormat format = PartFormats.of(parts, step.columns(), task.conf());
      FileSystem fs = Storage.of(part, task.conf());
      if (format instanceof ColumnarFormat columnar) {
        columnar.readBatches(
            fs,
            part,
            batch -> {
              task.heartbeat();
              rows.accept(batch);
            });
      } else {
        format.read(fs, part, sink);
      }
    } catch (IOException e) {
      throw new IOException(
          Storage.show(part) + " cannot be read back: " + Causes.asMessage(e).withoutValues());
    }
  }
}
