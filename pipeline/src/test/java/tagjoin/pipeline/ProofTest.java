package tagjoin.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.core.format.BlockReader;
import tagjoin.core.format.BlockWriter;
import tagjoin.core.job.JobSpec;
import tagjoin.core.jobfile.JobFile;
import tagjoin.core.mapreduce.Engine;
import tagjoin.core.mapreduce.Progress;
import tagjoin.core.plan.Plan;
import tagjoin.core.result.Check;
import tagjoin.core.result.Ingested;
import tagjoin.core.result.IngestedTable;
import tagjoin.core.result.Joined;
import tagjoin.core.result.Joined.JoinedStep;
import tagjoin.core.result.StoredRows;
import tagjoin.core.row.Block;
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

/** Validation refuses a join whose result is wrong, even if every file is as its manifest says. */
class ProofTest {
  @TempDir Path folder;
  private Engine engine;
  private JobSpec job;
  private Plan plan;
  private Ingested ingested;
  private JoinedStep joined;

  @BeforeEach
  void open() throws IOException {
    engine = new Engine(new Configuration(), Map.of(), Progress.SILENT);
    join("");
  }

  private void join(String output) throws IOException {
    Files.writeString(folder.resolve("l.csv"), "k,v\n1,a\n1,b\n2,c\n3,d\n4,e\nragged\n");
    Files.writeString(folder.resolve("r.csv"), "k,w\n1,p\n1,q\n2,r\n5,s\n");
    String text =
        "{tables: {l: {path: l.csv, keep: all, checks: {max_rejected: 1}}, r: {path: r.csv, keep: all}}, from: l, joins: [{table: r, type: full, on: k, strategy: bucketed}], output: {path: out, %s}}"
            .formatted(output);
    job = JobFile.of("job", text).toJob(Storage.local(folder), Map.of(), null);
    Survey survey = Survey.of(job, Inputs.list(job, engine, own -> false, new Stamps()), engine);
    plan = survey.plan();
    ingested = IngestStage.run(survey, engine, attempt("ingest" + output.length()));
    joined = JoinStage.run(plan, ingested, engine, attempt("join" + output.length())).last();
  }

  @AfterEach
  void close() throws IOException {
    engine.close();
  }

  private Attempt attempt(String name) {
    return new Attempt(Storage.local(folder), name);
  }

  private Validated validate(JoinedStep step) throws IOException {
    return ValidateStage.run(
        job,
        plan,
        ingested,
        new Joined(Map.of(), Map.of(plan.last().name(), step)),
        engine,
        attempt("validate"));
  }

  private void editPart(UnaryOperator<String> edit) throws IOException {
    Path part = folder.resolve(joined.output().files().get(0).path());
    String before = Files.readString(part);
    assertThat(edit.apply(before)).isNotEqualTo(before);
    Files.writeString(part, edit.apply(before));
  }

  @Test
  void rowsInAnotherOrderPass() throws IOException {
    editPart(text -> text.replace("2,c,r\n", "") + "2,c,r\n");

    assertThat(validate(joined).verdict().checks()).allMatch(Check::passed);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a row dropped                   | 2,c,r/  | ''          | wrote 7 rows where its tables give 8
          a row doubled                   | 2,c,r/  | 2,c,r/2,c,r/| wrote 9 rows where its tables give 8
          a value altered                 | 2,c,r/  | 2,c,R/      | checksum
          a value moved to the next field | 3,d,/   | 3,,d/       | checksum
          one pair twice, another never   | 1,a,p/  | 1,a,q/      | checksum
          a merged key left empty         | 5,,s/   | ,,s/        | checksum
          a row cut short                 | 2,c,r/  | 2,c/        | cannot be read back
          the header lost                 | k,v,w/  | ''          | cannot be read back
          """)
  void damagedPartIsRefused(String name, String right, String wrong, String message)
      throws IOException {
    editPart(text -> text.replace(right.replace('/', '\n'), wrong.replace('/', '\n')));

    assertThatThrownBy(() -> validate(joined)).hasMessageContaining(message);
  }

  @Test
  void partnersSwappedBetweenKeysAreRefusedThoughEveryColumnHasTheRightValues() throws IOException {
    editPart(text -> text.replace("1,a,p", "1,a,r").replace("2,c,r", "2,c,p"));

    assertThatThrownBy(() -> validate(joined)).hasMessageContaining("wrongly paired");
  }

  @Test
  void setAsideRowsThatAreMissingOrMatchedAreRefused() {
    for (List<StoredFile> wrong :
        List.of(List.<StoredFile>of(), ingested.table("l").rows().files())) {
      JoinedStep step =
          new JoinedStep(
              joined.strategy(),
              "",
              List.of(),
              0,
              false,
              joined.folder(),
              joined.output(),
              wrong,
              joined.unmatchedRight(),
              List.of());
      assertThatThrownBy(
              () ->
                  ValidateStage.run(
                      job,
                      plan,
                      ingested,
                      new Joined(Map.of(), Map.of(plan.last().name(), step)),
                      engine,
                      attempt("validate" + wrong.size())))
          .hasMessageContaining("set aside");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void sequenceFileThatIsCutOrFlippedIsRefused(boolean cut) throws IOException {
    Path rows = folder.resolve(ingested.table("l").rows().files().get(0).path());
    byte[] bytes = Files.readAllBytes(rows);
    bytes[bytes.length - 2] ^= 1;
    Files.write(rows, Arrays.copyOf(bytes, cut ? 100 : bytes.length));

    assertThatThrownBy(() -> validate(joined))
        .hasMessageContaining(".seq is not as it was written");
  }

  @Test
  void failedTasksOwnCauseReachesTheCaller() throws IOException {
    Files.delete(folder.resolve(ingested.table("l").rows().files().get(0).path()));

    assertThatThrownBy(() -> validate(joined))
        .hasMessageMatching(".*table-0/rows/part-.*seq does not exist");
  }

  @Test
  void cellsThatChangedSidesAreRefused() throws IOException {
    join("select: [v, w]");
    editPart(text -> text.replace("c,r\n", "r,c\n"));

    assertThatThrownBy(() -> validate(joined)).hasMessageContaining("checksum");
  }

  /** Stores the rows of {@code files} again, each as {@code edit} changes its values and origin. */
  private List<StoredFile> rewritten(
      List<StoredFile> files, BiFunction<List<String>, Long, Row> edit) throws IOException {
    ChecksummedFiles maker = attempt("edited").files(engine.conf());
    try (BlockWriter out = new BlockWriter(maker, "rows", engine.conf())) {
      for (StoredFile file : files) {
        BlockReader.readAll(
            file.in(Storage.local(folder)),
            file.bytes(),
            engine.conf(),
            Block.rowsTo(row -> out.accept(edit.apply(row.values(), row.origin()))));
      }
    }
    return maker.made();
  }

  private static Row row(long origin, String... values) {
    Row row = Row.of(List.of(values));
    return row.view(row.bytes(), row.start(), row.end(), origin);
  }

  @ParameterizedTest
  @CsvSource({"'', 0, false", "x, 0, true", "'', 1, true"})
  void unmatchedRowWithAnotherValueOrLineIsRefusedThoughTheOutputLeavesItOut(
      String suffix, int lines, boolean refused) throws IOException {
    join("select: [k, w]");
    List<StoredFile> edited =
        rewritten(
            joined.unmatchedLeft(),
            (values, origin) -> row(origin + lines, values.get(0), values.get(1) + suffix));
    JoinedStep step =
        new JoinedStep(
            joined.strategy(),
            "",
            List.of(),
            0,
            false,
            joined.folder(),
            joined.output(),
            edited,
            joined.unmatchedRight(),
            List.of());

    if (refused) {
      assertThatThrownBy(() -> validate(step)).hasMessageContaining("set aside");
    } else {
      assertThat(validate(step).verdict().checks()).allMatch(Check::passed);
    }
  }

  @Test
  void rejectedRowWithAnotherTextIsRefused() throws IOException {
    IngestedTable l = ingested.table("l");
    StoredRows edited =
        new StoredRows(
            1,
            rewritten(
                l.rejected().files(), (values, origin) -> row(origin, values.get(0), "other")));
    ingested
        .tables()
        .put(
            "l",
            new IngestedTable(
                l.columns(),
                l.read(),
                l.sifted(),
                edited,
                l.rejectedLines(),
                l.rejectedChecksum(),
                0,
                0,
                l.causes(),
                l.misfits(),
                l.forms(),
                l.inputs(),
                l.skippedFiles(),
                l.checks()));

    assertThatThrownBy(() -> validate(joined)).hasMessageContaining("rejected rows are not those");
  }
}
