package tagjoin.pipeline.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.core.format.BlockReader;
import tagjoin.core.job.JobSpec;
import tagjoin.core.job.Side;
import tagjoin.core.job.Stage;
import tagjoin.core.jobfile.JobFile;
import tagjoin.core.mapreduce.Engine;
import tagjoin.core.mapreduce.Progress;
import tagjoin.core.message.Exit;
import tagjoin.core.result.Ingested;
import tagjoin.core.result.Joined;
import tagjoin.core.result.StageResult;
import tagjoin.core.row.Block;
import tagjoin.core.storage.Json;
import tagjoin.core.storage.Storage;
import tagjoin.core.storage.StoredFile;
import tagjoin.pipeline.Pipeline;
import tagjoin.pipeline.publish.Verifier;
import tagjoin.validate.Validated;
import tagjoin.validate.report.Report;

/**
 * What format 1 stored keeps opening. The fixtures are never regenerated: a new format adds its
 * own.
 */
class StoredFormatTest {
  @TempDir Path folder;
  private Engine engine;

  @BeforeEach
  void copyFixtures() throws IOException {
    PathUtils.copyDirectory(Path.of("src/test/resources/format-1"), folder);
    Files.move(
        folder.resolve("work"), Files.createDirectory(folder.resolve("_tagjoin")).resolve("out"));
    engine = new Engine(new Configuration(), Map.of(), Progress.SILENT);
  }

  @AfterEach
  void close() throws IOException {
    engine.close();
  }

  @Test
  void publishedOutputVerifies() throws IOException {
    Verifier.Verdict verdict = Verifier.verify(Storage.local(folder.resolve("out")), engine.conf());

    assertThat(verdict.problems()).isEmpty();
    assertThat(verdict.report().joins().get(0).left())
        .isEqualTo(new Report.JoinSide(3, 1, 2, 1, Map.of("null_key", 1L, "number_format", 1L), 0));
  }

  @Test
  void workFolderOpensWhole() throws IOException {
    try (WorkFolder work = WorkFolder.lock(Storage.local(folder.resolve("out")), engine)) {
      Ingested ingested = open(work, Stage.INGEST, Ingested.class);
      List<String> rows = new ArrayList<>();
      StoredFile file = ingested.table("l").rows().files().get(0);
      BlockReader.readAll(
          file.in(work.path()),
          file.bytes(),
          engine.conf(),
          Block.rowsTo(
              row -> rows.add(ingested.origins().placeOf(row.origin()) + " " + row.values())));

      assertThat(rows).containsExactly("l.csv:2 [1, é]", "l.csv:3 [02, b]", "l.csv:5 [, c]");
      assertThat(open(work, Stage.JOIN, Joined.class).last().output().count()).isEqualTo(3);
      assertThat(
              open(work, Stage.VALIDATE, Validated.class)
                  .findings()
                  .get(0)
                  .side(Side.LEFT)
                  .cures()
                  .get(0)
                  .example()
                  .key())
          .containsExactly("02");
    }
  }

  private static <T extends StageResult> T open(WorkFolder work, Stage stage, Class<T> type)
      throws IOException {
    Attempts attempts = new Attempts(work);
    String json =
        Storage.readText(
            work.fs(), Storage.child(attempts.of(stage).get(0).folder(), Manifest.FILE));
    return attempts
        .standing(stage, Json.read(json, Manifest.class).fingerprint(), type)
        .orElseThrow()
        .result();
  }

  @Test
  void runTakesOverBoth() throws IOException {
    JobSpec job =
        JobFile.read("job.yaml", Storage.local(folder.resolve("job.yaml")), engine.conf())
            .toJob(Storage.local(folder), Map.of(), null);

    assertThat(Pipeline.runUpTo(Stage.PUBLISH, job, true, engine).exit()).isEqualTo(Exit.DONE);
    assertThat(folder.resolve("_tagjoin")).doesNotExist();
  }
}
