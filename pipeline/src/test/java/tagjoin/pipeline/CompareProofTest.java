package tagjoin.pipeline;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.core.format.BlockReader;
import tagjoin.core.format.BlockWriter;
import tagjoin.core.job.JobSpec;
import tagjoin.core.job.Side;
import tagjoin.core.jobfile.JobFile;
import tagjoin.core.mapreduce.Engine;
import tagjoin.core.mapreduce.Progress;
import tagjoin.core.plan.Plan;
import tagjoin.core.result.Check;
import tagjoin.core.result.Ingested;
import tagjoin.core.result.Joined;
import tagjoin.core.result.Joined.JoinedStep;
import tagjoin.core.result.StoredPair;
import tagjoin.core.row.Block;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Row;
import tagjoin.core.row.RowSink;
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

/**
 * Validation refuses a join that gets a pair's status wrong, under the full proof and the short
 * one.
 */
class CompareProofTest {
  @TempDir Path folder;
  private Engine engine;
  private JobSpec job;
  private Plan plan;
  private Ingested ingested;
  private JoinedStep joined;

  @BeforeEach
  void open() throws IOException {
    engine = new Engine(new Configuration(), Map.of(), Progress.SILENT);
  }

  @AfterEach
  void close() throws IOException {
    engine.close();
  }

  /** Key 1 is tolerated, 2 differs, 3 is only on the left, and all others are the same. */
  private void join(boolean shortProof) throws IOException {
    String same =
        IntStream.range(4, shortProof ? 12_000 : 6).mapToObj(k -> k + ",9\n").collect(joining());
    Files.writeString(folder.resolve("l.csv"), "k,v\n1,10\n2,20\n3,30\n" + same);
    Files.writeString(folder.resolve("r.csv"), "k,v\n1,11\n2,25\n" + same);
    String text =
        "{tables: {l: {path: l.csv}, r: {path: r.csv}}, from: l, joins: [{table: r, type: full, on: k, compare: [{left: v, within: 1}]}], output: {path: out, select: [k, _status], skip_same: %s}}"
            .formatted(shortProof);
    job = JobFile.of("job", text).toJob(Storage.local(folder), Map.of(), null);
    Survey survey = Survey.of(job, Inputs.list(job, engine, own -> false, new Stamps()), engine);
    plan = survey.plan();
    ingested = IngestStage.run(survey, engine, attempt("ingest"));
    joined = JoinStage.run(plan, ingested, engine, attempt("join")).last();
  }

  private Attempt attempt(String name) {
    return new Attempt(Storage.local(folder), name);
  }

  private Validated validate(List<StoredFile> pairs) throws IOException {
    JoinedStep step =
        new JoinedStep(
            joined.strategy(),
            "",
            List.of(),
            0,
            false,
            joined.folder(),
            joined.output(),
            joined.unmatchedLeft(),
            joined.unmatchedRight(),
            pairs);
    return ValidateStage.run(
        job,
        plan,
        ingested,
        new Joined(Map.of(), Map.of(plan.last().name(), step)),
        engine,
        attempt("validate"));
  }

  private void editPart(String right, String wrong) throws IOException {
    Path part = folder.resolve(joined.output().files().get(0).path());
    assertThat(Files.readString(part)).contains(right);
    Files.writeString(part, Files.readString(part).replace(right, wrong));
  }

  @ParameterizedTest
  @CsvSource({
    "false, '2,different', '2,same'",
    "false, '4,same', '4,different'",
    "false, '3,left_only', '3,right_only'",
    "true, '1,tolerated', '1,different'"
  })
  void wrongStatusIsRefused(boolean shortProof, String right, String wrong) throws IOException {
    join(shortProof);
    editPart(right, wrong);

    assertThatThrownBy(() -> validate(joined.pairs())).hasMessageContaining("checksum");
  }

  /** The output is made to agree, as it would if the join had taken the pair for the same. */
  @ParameterizedTest
  @CsvSource({
    "false, lost",
    "true, lost",
    "false, doubled",
    "true, doubled",
    "false, altered",
    "true, altered",
    "true, moved",
    "true, invented",
    "false, kept",
    "true, kept"
  })
  void differingPairThatIsLostDoubledOrAlteredIsRefused(boolean shortProof, String fate)
      throws IOException {
    join(shortProof);
    if (fate.equals("lost")) {
      editPart("2,different\n", shortProof ? "" : "2,same\n");
    }
    ChecksummedFiles edited = attempt("edited").files(engine.conf());
    StoredFile file = joined.pairs().get(0);
    try (BlockWriter out = new BlockWriter(edited, "pairs", engine.conf())) {
      BlockReader.readAll(
          file.in(Storage.local(folder)),
          file.bytes(),
          engine.conf(),
          Block.rowsTo(pair -> edit(pair, fate, out)));
    }

    if (fate.equals("kept")) {
      assertThat(validate(edited.made()).verdict().checks()).allMatch(Check::passed);
    } else {
      assertThatThrownBy(() -> validate(edited.made()))
          .hasMessageContaining("not those that differ");
    }
  }

  private static void edit(Row pair, String fate, RowSink out) throws IOException {
    if (!StoredPair.row(pair, Side.LEFT, new Row()).values().get(0).equals("2")) {
      out.accept(pair);
      return;
    }
    if (fate.equals("invented")) {
      out.accept(
          StoredPair.of(
              Row.of(List.of("4", "9")), Row.of(List.of("5", "9")), new Bytes(), new Row()));
    }
    if (fate.equals("altered")) {
      pair.bytes()[pair.end() - 2]++;
    }
    for (int i = 0; i < (fate.equals("lost") ? 0 : fate.equals("doubled") ? 2 : 1); i++) {
      out.accept(
          new Row()
              .view(
                  pair.bytes(),
                  pair.start(),
                  pair.end(),
                  pair.origin() + (fate.equals("moved") ? 1 : 0)));
    }
  }
}
