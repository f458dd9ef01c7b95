package tagjoin.pipeline.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.plan.result.StageResult;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.Stage;
import tagjoin.storage.Attempt;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

class AttemptsTest {
  private record Result(List<StoredFile> files) implements StageResult {}

  @TempDir Path folder;
  private Engine engine;
  private WorkFolder work;
  private Attempts attempts;

  @BeforeEach
  void lock() throws IOException {
    engine = new Engine(new Configuration(), Map.of(), Progress.SILENT);
    work = WorkFolder.lock(Storage.local(folder.resolve("out")), engine);
    attempts = new Attempts(work);
  }

  @AfterEach
  void close() throws IOException {
    work.close();
    engine.close();
  }

  @Test
  void finishedAttemptIsUpToDateOnlyForItsOwnStageAndFingerprint() throws IOException {
    FinishedStage<Result> done = finishJoin();

    assertThat(attempts.upToDate(Stage.JOIN, "f", Result.class)).contains(done);
    assertThat(attempts.upToDate(Stage.JOIN, "other", Result.class)).isEmpty();
    assertThat(attempts.upToDate(Stage.INGEST, "f", Result.class)).isEmpty();
  }

  @Test
  void newAttemptDeletesOnlyTheEarlierOnesOfItsStage() throws IOException {
    Attempt ingest = attempts.begin(Stage.INGEST);
    finishJoin();

    Attempt unfinished = attempts.begin(Stage.JOIN);

    assertThat(attempts.of(Stage.INGEST)).containsExactly(ingest);
    assertThat(attempts.of(Stage.JOIN)).containsExactly(unfinished);
    assertThat(joinIsUpToDate()).isFalse();
  }

  @Test
  void abandonedAttemptIsEmptyButStillShowsThatItsStageRan() throws IOException {
    Attempt attempt = finishJoin().attempt();

    attempts.abandon(attempt);

    assertThat(attempts.of(Stage.JOIN)).containsExactly(attempt);
    assertThat(Storage.asLocal(attempt.folder())).isEmptyDirectory();
  }

  @Test
  void missingFileMakesItsStageStale() throws IOException {
    Files.delete(fileOf(finishJoin(), "rows"));

    assertThat(joinIsUpToDate()).isFalse();
  }

  @Test
  void fileOfAnotherSizeMakesItsStageStale() throws IOException {
    Files.writeString(fileOf(finishJoin(), "rows"), "ab");

    assertThat(joinIsUpToDate()).isFalse();
  }

  @Test
  void fileThatWasOnlyTouchedLeavesItsStageUpToDate() throws IOException {
    Files.setLastModifiedTime(fileOf(finishJoin(), "rows"), FileTime.fromMillis(0));

    assertThat(joinIsUpToDate()).isTrue();
  }

  @Test
  void damageThatKeepsSizeAndChangeTimeIsFoundOnlyByReadingAll() throws IOException {
    FinishedStage<Result> written = finishJoin();
    Files.writeString(fileOf(written, "rows"), "xyz");
    // Finishing again records the new change time beside the old checksum.
    FinishedStage<Result> damaged = attempts.finish(written.attempt(), "f", written.result(), 7);

    assertThat(attempts.isIntact(damaged, false)).isTrue();
    assertThat(attempts.isIntact(damaged, true)).isFalse();
  }

  @Test
  void alteredManifestIsNotBelieved() throws IOException {
    Path manifest = fileOf(finishJoin(), Manifest.FILE);
    Files.writeString(manifest, Files.readString(manifest).replace("\"f\"", "\"g\""));

    assertThat(attempts.upToDate(Stage.JOIN, "g", Result.class)).isEmpty();
    assertThat(joinIsUpToDate()).isFalse();
  }

  private FinishedStage<Result> finishJoin() throws IOException {
    Attempt attempt = attempts.begin(Stage.JOIN);
    var files = attempt.files(engine.conf());
    try (var rows = files.create("rows")) {
      rows.write(new byte[] {'a', 'b', 'c'});
    }
    return attempts.finish(attempt, "f", new Result(files.made()), 7);
  }

  private boolean joinIsUpToDate() throws IOException {
    return attempts.upToDate(Stage.JOIN, "f", Result.class).isPresent();
  }

  private static Path fileOf(FinishedStage<?> done, String name) {
    return Storage.asLocal(done.attempt().folder()).resolve(name);
  }
}
