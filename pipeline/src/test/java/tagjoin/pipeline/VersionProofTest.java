package tagjoin.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.core.format.BlockReader;
import tagjoin.core.format.BlockWriter;
import tagjoin.core.job.JobSpec;
import tagjoin.core.jobfile.JobFile;
import tagjoin.core.mapreduce.Engine;
import tagjoin.core.mapreduce.Progress;
import tagjoin.core.plan.Plan;
import tagjoin.core.result.Check;
import tagjoin.core.result.DroppedRow;
import tagjoin.core.result.Ingested;
import tagjoin.core.result.Joined;
import tagjoin.core.result.Sifted;
import tagjoin.core.result.StoredRows;
import tagjoin.core.row.Block;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Row;
import tagjoin.core.storage.Attempt;
import tagjoin.core.storage.ChecksummedFiles;
import tagjoin.core.storage.Storage;
import tagjoin.core.storage.StoredFile;
import tagjoin.ingest.IngestStage;
import tagjoin.ingest.Survey;
import tagjoin.ingest.listing.Inputs;
import tagjoin.ingest.listing.Stamps;
import tagjoin.join.JoinStage;
import tagjoin.validate.ValidateStage;
import tagjoin.validate.Validated;

/** Validation refuses a {@code unique} or an {@code as_of} that took the wrong version. */
class VersionProofTest {
  @TempDir Path folder;
  private Engine engine;
  private JobSpec job;
  private Plan plan;
  private Ingested ingested;

  @BeforeEach
  void ingest() throws IOException {
    engine = new Engine(new Configuration(), Map.of(), Progress.SILENT);
    Files.writeString(
        folder.resolve("l.csv"), "id,at,sent\n1,5,1\n1,15,2\n2,12,1\n2,12,1\n3,25,1\n4,1,1\n");
    Files.writeString(folder.resolve("r.csv"), "since,w\n10,ten\n20,twenty\n30,thirty\n");
    job = jobWith("latest: sent", "from: since");
    Survey survey = surveyOf(job);
    plan = survey.plan();
    ingested = IngestStage.run(survey, engine, attempt("ingest"));
  }

  @AfterEach
  void close() throws IOException {
    engine.close();
  }

  private JobSpec jobWith(String unique, String asOf) {
    String text =
        "{tables: {l: {path: l.csv, types: {at: integer, sent: integer}, unique: {by: id, %s}}, r: {path: r.csv, types: {since: integer}}}, from: l, joins: [{table: r, type: left, as_of: {left: at, %s}}], output: {path: out, select: [id, w]}}"
            .formatted(unique, asOf);
    return JobFile.of("job", text).toJob(Storage.local(folder), Map.of(), null);
  }

  private Survey surveyOf(JobSpec spec) throws IOException {
    return Survey.of(spec, Inputs.list(spec, engine, own -> false, new Stamps()), engine);
  }

  private Attempt attempt(String name) {
    return new Attempt(Storage.local(folder), name);
  }

  private Joined join() throws IOException {
    return JoinStage.run(plan, ingested, engine, attempt("join"));
  }

  private Validated validate(Joined joined) throws IOException {
    return ValidateStage.run(job, plan, ingested, joined, engine, attempt("validate"));
  }

  /** The rows of some files, as copies. */
  private List<Row> read(StoredRows stored) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (StoredFile file : stored.files()) {
      BlockReader.readAll(
          file.in(Storage.local(folder)),
          file.bytes(),
          engine.conf(),
          Block.rowsTo(row -> rows.add(new Row().copy(row, new Bytes()))));
    }
    return rows;
  }

  private StoredRows store(String name, List<Row> rows) throws IOException {
    ChecksummedFiles maker = attempt("edited").files(engine.conf());
    try (BlockWriter out = new BlockWriter(maker, name + "/part-00001", engine.conf())) {
      for (Row row : rows) {
        out.accept(row);
      }
    }
    return new StoredRows(rows.size(), maker.made());
  }

  /** Validates what {@code edit} makes of the kept rows and the dropped ones. */
  private Validated validateUnique(BiConsumer<List<Row>, List<Row>> edit) throws IOException {
    Joined joined = join();
    Joined.Deduplicated done = joined.of(plan.uniques().get(0));
    List<Row> kept = read(done.sifted().rows());
    List<Row> dropped = read(done.sifted().dropped());
    edit.accept(kept, dropped);
    Sifted edited =
        Sifted.whole(store("kept", kept))
            .with(
                store("dropped", dropped),
                dropped.stream().filter(DroppedRow::isDuplicate).count());
    joined
        .uniques()
        .put(
            plan.uniques().get(0).name(),
            new Joined.Deduplicated("l", edited, done.buckets(), done.reducers()));
    return validate(joined);
  }

  private static int indexOf(List<Row> rows, Predicate<Row> wanted) {
    return IntStream.range(0, rows.size())
        .filter(i -> wanted.test(rows.get(i)))
        .findFirst()
        .orElseThrow();
  }

  private static Row dropped(Row row, boolean duplicate, long keptAt) {
    return DroppedRow.of(row, duplicate, keptAt, new Bytes(), new Row());
  }

  @Test
  void rowsThatAreOnlyStoredAnewPass() throws IOException {
    assertThat(validateUnique((kept, dropped) -> {}).verdict().checks()).allMatch(Check::passed);
  }

  @Test
  void olderRowThatIsKeptIsRefused() {
    assertThatThrownBy(
            () ->
                validateUnique(
                    (kept, dropped) -> {
                      int loser = indexOf(dropped, row -> !DroppedRow.isDuplicate(row));
                      Row older = DroppedRow.row(dropped.get(loser), new Row());
                      Row newer =
                          kept.set(indexOf(kept, row -> row.values().get(0).equals("1")), older);
                      dropped.set(loser, dropped(newer, false, older.origin()));
                    }))
        .hasMessageContaining("a row that it kept is not the latest");
  }

  @Test
  void keyThatIsKeptTwiceIsRefused() {
    assertThatThrownBy(
            () ->
                validateUnique(
                    (kept, dropped) -> kept.add(DroppedRow.row(dropped.remove(0), new Row()))))
        .hasMessageContaining("kept twice");
  }

  @Test
  void rowThatIsLostIsRefused() {
    assertThatThrownBy(() -> validateUnique((kept, dropped) -> dropped.remove(0)))
        .hasMessageContaining("do not add up");
  }

  @Test
  void onlyRowOfAKeyThatIsDroppedIsRefused() {
    assertThatThrownBy(
            () ->
                validateUnique(
                    (kept, dropped) ->
                        dropped.add(
                            dropped(
                                kept.remove(indexOf(kept, row -> row.values().get(0).equals("3"))),
                                false,
                                0))))
        .hasMessageContaining("none with its key is kept");
  }

  @Test
  void wrongReasonIsRefused() {
    assertThatThrownBy(
            () ->
                validateUnique(
                    (kept, dropped) ->
                        dropped.replaceAll(
                            row ->
                                dropped(
                                    DroppedRow.row(row, new Row()), true, DroppedRow.keptAt(row)))))
        .hasMessageContaining("wrong reason");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"3,twenty | 3,ten", "3,twenty | 3,thirty", "4, | 4,ten", "1,ten | 1,"})
  void neighbouringVersionIsRefused(String right, String wrong) throws IOException {
    Joined joined = join();
    Path part = folder.resolve(joined.last().output().files().get(0).path());
    assertThat(Files.readAllLines(part)).contains(right);
    Files.writeString(part, Files.readString(part).replace(right + "\n", wrong + "\n"));

    assertThatThrownBy(() -> validate(joined)).hasMessageContaining("wrongly paired");
  }

  @Test
  void joinThatEndsItsRowsTooSoonIsRefused() throws IOException {
    Joined joined =
        JoinStage.run(
            surveyOf(jobWith("latest: sent", "from: since, within: 4")).plan(),
            ingested,
            engine,
            attempt("join"));

    assertThatThrownBy(() -> validate(joined)).hasMessageContaining("Validation refuses the join");
  }

  @Test
  void joinThatWritesBothOfTwoRowsThatHoldIsRefused() throws IOException {
    Files.writeString(folder.resolve("r.csv"), "since,w\n10,ten\n10,again\n");
    Survey both =
        surveyOf(jobWith("latest: sent", "from: since}, checks: {cardinality: many-to-many"));
    ingested = IngestStage.run(both, engine, attempt("again"));
    Joined joined = JoinStage.run(both.plan(), ingested, engine, attempt("join"));

    assertThatThrownBy(() -> validate(joined)).hasMessageContaining("two rows hold for one");
  }
}
