package tagjoin.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.assertj.core.api.AbstractThrowableAssert;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.formats.block.BlockReader;
import tagjoin.formats.block.BlockWriter;
import tagjoin.ingest.IngestStage;
import tagjoin.ingest.SniffedInputs;
import tagjoin.ingest.listing.FileVersions;
import tagjoin.ingest.listing.Inputs;
import tagjoin.join.JoinStage;
import tagjoin.plan.Plan;
import tagjoin.plan.UniqueStep;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.DroppedRow;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.JoinResult;
import tagjoin.plan.result.JoinResult.JoinedStep;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.JobSpec;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Attempt;
import tagjoin.storage.ChecksummedFiles;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;
import tagjoin.validate.ValidateStage;
import tagjoin.validate.ValidationResult;

/**
 * A job that has been ingested and joined, so that a test can spoil the result and then validate
 * it.
 */
final class ProofRig implements Closeable {
  private final Path folder;
  private final Engine engine = new Engine(new Configuration(), Map.of(), Progress.SILENT);
  private JobSpec job;
  private Plan plan;
  private IngestResult ingested;
  private JoinResult joined;
  private int attempts;

  ProofRig(Path folder) throws IOException {
    this.folder = folder;
  }

  void join(String text) throws IOException {
    ingest(text);
    joined = JoinStage.run(plan, ingested, engine, attempt());
  }

  /** The join follows the job {@code mistaken}, and validation the job {@code text}. */
  void joinAs(String mistaken, String text) throws IOException {
    ingest(text);
    joined = JoinStage.run(surveyOf(jobOf(mistaken)).plan(), ingested, engine, attempt());
  }

  private void ingest(String text) throws IOException {
    job = jobOf(text);
    SniffedInputs sniffed = surveyOf(job);
    plan = sniffed.plan();
    ingested = IngestStage.run(sniffed, engine, attempt());
  }

  private JobSpec jobOf(String text) {
    return JobFile.of("job", text).toJob(Storage.local(folder), Map.of(), null);
  }

  private SniffedInputs surveyOf(JobSpec spec) throws IOException {
    return SniffedInputs.of(
        spec, Inputs.list(spec, engine, own -> false, new FileVersions()), engine);
  }

  private Attempt attempt() {
    return new Attempt(Storage.local(folder), "attempt" + attempts++);
  }

  IngestResult ingested() {
    return ingested;
  }

  JoinedStep step(int index) {
    return joined.of(plan.joins().get(index));
  }

  /** Changes what a join says that it has set aside. */
  void setAside(int index, List<StoredFile> left, List<StoredFile> right, List<StoredFile> pairs) {
    JoinedStep was = step(index);
    joined
        .joins()
        .put(
            plan.joins().get(index).name(),
            new JoinedStep(
                was.strategy(),
                "",
                List.of(),
                0,
                was.pipelined(),
                was.folder(),
                was.output(),
                new StoredRows(was.unmatchedLeft().count(), left),
                new StoredRows(was.unmatchedRight().count(), right),
                pairs,
                was.ruleInputs()));
  }

  void editPart(UnaryOperator<String> edit) throws IOException {
    Path part = folder.resolve(joined.last().output().files().get(0).path());
    String before = Files.readString(part);
    assertThat(edit.apply(before)).isNotEqualTo(before);
    Files.writeString(part, edit.apply(before));
  }

  /** Changes the rows that the first {@code unique} kept, and those that it dropped. */
  void editUnique(BiConsumer<List<Row>, List<Row>> edit) throws IOException {
    UniqueStep step = plan.uniques().get(0);
    JoinResult.Deduplicated was = joined.of(step);
    List<Row> kept = read(was.filteredTable().rows().files());
    List<Row> dropped = read(was.filteredTable().dropped().files());
    edit.accept(kept, dropped);
    FilteredTable edited =
        FilteredTable.whole(store(kept))
            .with(store(dropped), dropped.stream().filter(DroppedRow::isDuplicate).count());
    joined
        .uniques()
        .put(
            step.name(),
            new JoinResult.Deduplicated(
                step.table(), edited, was.buckets(), was.reducers(), was.latestFile(), was.open()));
  }

  /** Stores whatever {@code edit} makes of the rows of {@code files}. */
  List<StoredFile> rewritten(List<StoredFile> files, IOBiConsumer<Row, RowSink> edit)
      throws IOException {
    List<Row> edited = new ArrayList<>();
    for (Row row : read(files)) {
      edit.accept(row, copyingTo(edited));
    }
    return store(edited).files();
  }

  private List<Row> read(List<StoredFile> files) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (StoredFile file : files) {
      BlockReader.readAll(
          file.in(Storage.local(folder)),
          file.bytes(),
          engine.conf(),
          Block.rowsTo(copyingTo(rows)));
    }
    return rows;
  }

  private static RowSink copyingTo(List<Row> rows) {
    return row -> rows.add(new Row().copy(row, new Bytes()));
  }

  private StoredRows store(List<Row> rows) throws IOException {
    ChecksummedFiles maker = attempt().files(engine.conf());
    try (BlockWriter out = new BlockWriter(maker, "rows/part-00001", engine.conf())) {
      for (Row row : rows) {
        out.accept(row);
      }
    }
    return new StoredRows(rows.size(), maker.made());
  }

  void passes() throws IOException {
    assertThat(validate().verdict().checks()).allMatch(Check::passed);
  }

  AbstractThrowableAssert<?, ?> isRefused() {
    return assertThatThrownBy(this::validate);
  }

  private ValidationResult validate() throws IOException {
    return ValidateStage.run(job, plan, ingested, joined, engine, attempt());
  }

  @Override
  public void close() throws IOException {
    engine.close();
  }
}
