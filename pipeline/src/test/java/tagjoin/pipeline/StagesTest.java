package tagjoin.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.CRC32C;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOBiFunction;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.common.json.Json;
import tagjoin.common.message.ExitCode;
import tagjoin.pipeline.commit.rename.Verifier;
import tagjoin.pipeline.work.Attempts;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.plan.result.JoinResult;
import tagjoin.plan.result.StageResult;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Stage;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Attempt;
import tagjoin.storage.Storage;
import tagjoin.validate.ValidationResult;

/** A run that finds stages done, whose files are not what their manifests say. */
class StagesTest {
  private static final String JOB =
      "{tables: {l: {path: l.csv}, r: {path: r.csv}}, from: l, joins: [{table: r, on: k}],"
          + " output: {path: out}}";

  @TempDir Path folder;
  private Engine engine;

  @BeforeEach
  void validate() throws IOException {
    engine = new Engine(new Configuration(), Map.of(), Progress.SILENT);
    Files.writeString(folder.resolve("l.csv"), "k,v\n1,a\n2,b\n");
    Files.writeString(folder.resolve("r.csv"), "k,w\n1,p\n2,q\n");
    assertThat(runUpTo(Stage.VALIDATE).exit()).isEqualTo(ExitCode.DONE);
  }

  @AfterEach
  void close() throws IOException {
    engine.close();
  }

  private Outcome runUpTo(Stage last) {
    JobSpec job = JobFile.of("job", JOB).toJob(Storage.local(folder), Map.of(), null);
    return Pipeline.runUpTo(last, job, RunSettings.DEFAULT.withoutHistory(), engine);
  }

  /**
   * Fills a stage's first file with zeros, as a power cut can. That leaves its change time alone,
   * which no program can, so the manifest is given the new one.
   */
  private void loseBytes(Stage stage, Class<? extends StageResult> type) throws IOException {
    forge(
        stage,
        type,
        (file, result) -> {
          Files.write(file, new byte[(int) Files.size(file)]);
          return result;
        });
  }

  /** {@code edit} changes the stage's first file, and gives the result's JSON for its manifest. */
  private void forge(
      Stage stage, Class<? extends StageResult> type, IOBiFunction<Path, String, String> edit)
      throws IOException {
    try (WorkFolder work = WorkFolder.lock(Storage.local(folder.resolve("out")), engine)) {
      Attempts attempts = new Attempts(work);
      Attempt attempt = attempts.of(stage).get(0);
      JsonObject manifest =
          Json.read(
              Files.readString(Storage.asLocal(attempt.folder()).resolve("manifest.json")),
              JsonObject.class);
      String result = manifest.get("result").toString();
      Path file = Storage.asLocal(Json.read(result, type).files().get(0).in(work.path()));
      attempts.finish(
          attempt,
          manifest.get("fingerprint").getAsString(),
          Json.read(edit.apply(file, result), type),
          0);
    }
  }

  @Test
  void partThatAPowerCutSpoiltAfterItsProofIsMadeAgain() throws IOException {
    loseBytes(Stage.JOIN, JoinResult.class);

    assertThat(runUpTo(Stage.PUBLISH).exit()).isEqualTo(ExitCode.DONE);

    assertThat(folder.resolve("out/part-00000.csv")).hasContent("k,v,w\n1,a,p\n2,b,q\n");
  }

  @Test
  void joinThatIsRefusedWhileDamageIsMendedIsNotUsedAgain() throws IOException {
    forge(Stage.JOIN, JoinResult.class, StagesTest::withAWrongRow);
    loseBytes(Stage.VALIDATE, ValidationResult.class);

    assertThat(runUpTo(Stage.PUBLISH).failure()).hasMessageContaining("Validation failed for");

    assertThat(runUpTo(Stage.PUBLISH).exit()).isEqualTo(ExitCode.DONE);
    assertThat(folder.resolve("out/part-00000.csv")).hasContent("k,v,w\n1,a,p\n2,b,q\n");
  }

  /** Alters a value and notes the part's new checksum, as a join with a fault would have. */
  private static String withAWrongRow(Path part, String result) throws IOException {
    String before = checksumOf(part);
    Files.writeString(part, Files.readString(part).replace("a,p", "a,q"));
    return result.replace(before, checksumOf(part));
  }

  private static String checksumOf(Path file) throws IOException {
    return HexFormat.of()
        .toHexDigits((int) FileUtils.checksum(file.toFile(), new CRC32C()).getValue());
  }

  @Test
  void receiptThatAPowerCutSpoiltIsMadeAgain() throws IOException {
    loseBytes(Stage.VALIDATE, ValidationResult.class);

    assertThat(runUpTo(Stage.PUBLISH).exit()).isEqualTo(ExitCode.DONE);

    assertThat(Verifier.verify(Storage.local(folder.resolve("out")), engine.conf()).problems())
        .isEmpty();
  }
}
