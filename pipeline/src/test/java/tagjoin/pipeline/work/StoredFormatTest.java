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
import tagjoin.common.message.ExitCode;
import tagjoin.pipeline.Committers;
import tagjoin.pipeline.Pipeline;
import tagjoin.pipeline.RunSettings;
import tagjoin.pipeline.clean.Cleaner;
import tagjoin.pipeline.commit.Verification;
import tagjoin.pipeline.commit.rename.Verifier;
import tagjoin.pipeline.receipts.LastRun;
import tagjoin.report.Report;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Side;
import tagjoin.spec.Stage;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;

/**
 * What each format stored keeps opening. The fixtures are never regenerated: a new format adds its
 * own.
 */
class StoredFormatTest {
  @TempDir Path folder;
  private Engine engine;

  @BeforeEach
  void copyFixtures() throws IOException {
    PathUtils.copyDirectory(Path.of("src/test/resources/format-1"), folder);
    Files.createDirectories(folder.resolve("_tagjoin/out"));
    engine = new Engine(new Configuration(), Map.of(), Progress.SILENT);
  }

  @AfterEach
  void close() throws IOException {
    engine.close();
  }

  @Test
  void outputOfFormat2VerifiesAndShows() throws IOException {
    var out = Storage.local(Path.of("src/test/resources/format-2/out"));
    List<List<String>> rows = new ArrayList<>();

    LastRun.of(Committers.at(out, engine.conf()))
        .unmatched(null, Side.LEFT)
        .read(row -> rows.add(row.values()));

    assertThat(Verifier.verify(out, engine.conf()).problems()).isEmpty();
    assertThat(rows).containsExactly(List.of("l.csv", "3", "absent", "2", "=1+1"));
  }

  @Test
  void openRowsOfFormat3AreBroughtWithTheirPlacesAndTheirMeaning() throws IOException {
    Path stored = Files.createDirectory(folder.resolve("carrying"));
    PathUtils.copyDirectory(Path.of("src/test/resources/format-3"), stored);
    JobSpec job =
        JobFile.read("job.yaml", Storage.local(stored.resolve("job.yaml")), engine.conf())
            .toJob(Storage.local(stored), Map.of("day", "2026-01-02"), null);

    assertThat(
            Verifier.verify(Storage.local(stored.resolve("out/2026-01-01")), engine.conf())
                .problems())
        .isEmpty();
    assertThat(Pipeline.runUpTo(Stage.PUBLISH, job, RunSettings.DEFAULT, engine).failure())
        .isNull();
    assertThat(Files.readAllLines(stored.resolve("out/2026-01-02/part-00000.csv")))
        .containsExactlyInAnyOrder(
            "id,amount,at,_file,_line",
            "2,1250.50,2026-01-01 09:30:00,2026-01-01.csv,3",
            "4,1.00,2026-01-02 00:00:00,2026-01-02.csv,2");
  }

  @Test
  void publishedOutputVerifies() throws IOException {
    Verification verdict = Verifier.verify(Storage.local(folder.resolve("out")), engine.conf());

    assertThat(verdict.problems()).isEmpty();
    assertThat(verdict.report().joins().get(0).left())
        .isEqualTo(new Report.JoinSide(3, 1, 2, 1, Map.of("null_key", 1L, "number_format", 1L), 0));
  }

  @Test
  void outputThatWasMovedAsideIsPutBackWhole() throws IOException {
    Files.move(folder.resolve("out"), folder.resolve("_tagjoin/out/previous"));

    new Cleaner(engine, line -> {}).clean(Storage.local(folder.resolve("out")));

    publishedOutputVerifies();
    assertThat(folder.resolve("_tagjoin")).doesNotExist();
  }

  @Test
  void runReplacesIt() throws IOException {
    JobSpec job =
        JobFile.read("job.yaml", Storage.local(folder.resolve("job.yaml")), engine.conf())
            .toJob(Storage.local(folder), Map.of(), null);

    assertThat(
            Pipeline.runUpTo(Stage.PUBLISH, job, RunSettings.DEFAULT.withReplace(true), engine)
                .exit())
        .isEqualTo(ExitCode.DONE);
    assertThat(folder.resolve("_tagjoin")).doesNotExist();
  }
}
