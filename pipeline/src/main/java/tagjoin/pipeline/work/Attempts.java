package tagjoin.pipeline.work;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.common.json.Json;
import tagjoin.plan.result.StageResult;
import tagjoin.spec.Stage;
import tagjoin.storage.Attempt;
import tagjoin.storage.FormatVersion;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

/**
 * Manages the attempts in a work folder, for the pipeline's stages. Each attempt has a folder, such
 * as {@code join-1a2b}, and is finished once that holds a {@link Manifest}. Starting an attempt
 * deletes the stage's earlier ones, so failures do not pile up.
 */
public final class Attempts {
  private final WorkFolder work;
  private final FileSystem fs;

  public Attempts(WorkFolder work) {
    this.work = work;
    this.fs = work.fs();
  }

  public List<Attempt> of(Stage stage) throws IOException {
    return Storage.list(fs, work.path()).stream()
        .map(entry -> entry.getPath().getName())
        .filter(name -> name.startsWith(stage + "-"))
        .map(name -> new Attempt(work.path(), name))
        .toList();
  }

  public Attempt begin(Stage stage) throws IOException {
    return begin(stage, fs::mkdirs);
  }

  public Attempt begin(Stage stage, IOConsumer<Path> makeFolder) throws IOException {
    List<Attempt> earlier = of(stage);
    work.checkHeld();
    Attempt attempt = new Attempt(work.path(), stage + "-" + WorkFolder.uniqueName());
    // Create the new folder before deleting the old ones, so that even after a crash some folder
    // shows that the stage has run.
    makeFolder.accept(attempt.folder());
    for (Attempt stale : earlier) {
      work.discard(stale.folder());
    }
    return attempt;
  }

  /** Empties an attempt that cannot be used. Its folder stays, to show that the stage has run. */
  public void abandon(Attempt attempt) throws IOException {
    work.discard(attempt.folder());
    fs.mkdirs(attempt.folder());
  }

  public <T extends StageResult> FinishedStage<T> finish(
      Attempt attempt, String fingerprint, T result, long millis) throws IOException {
    List<String> changeTimes = new ArrayList<>();
    for (StoredFile file : result.files()) {
      changeTimes.add(Storage.changeTime(fs.getFileStatus(file.in(work.path()))));
    }
    work.checkHeld();
    Storage.writeText(
        fs, manifestOf(attempt), Json.write(Manifest.of(fingerprint, millis, changeTimes, result)));
    return new FinishedStage<>(attempt, result, millis, changeTimes);
  }

  /**
   * The stage's result, if it has one with this fingerprint and all its files are as they were
   * written.
   */
  public <T extends StageResult> Optional<FinishedStage<T>> upToDate(
      Stage stage, String fingerprint, Class<T> type) throws IOException {
    for (Attempt attempt : of(stage)) {
      Manifest manifest =
          read(attempt).filter(found -> found.fingerprint().equals(fingerprint)).orElse(null);
      if (manifest != null) {
        T result = Json.read(manifest.result().toString(), type);
        FinishedStage<T> done =
            new FinishedStage<>(attempt, result, manifest.millis(), manifest.changeTimes());
        if (isIntact(done, false)) {
          return Optional.of(done);
        }
      }
    }
    return Optional.empty();
  }

  /** Refuses a work folder that newer code left, before anything in it is used or deleted. */
  public void checkFormat() throws IOException {
    for (Stage stage : Stage.values()) {
      for (Attempt attempt : of(stage)) {
        Optional<Manifest> unused = read(attempt);
      }
    }
  }

  /**
   * Whether a stage's files are as they were written. It compares every file's size, and the
   * checksum of those whose change time differs. With {@code readAll}, it compares every checksum.
   */
  public boolean isIntact(FinishedStage<?> done, boolean readAll) throws IOException {
    List<StoredFile> files = done.result().files();
    for (int i = 0; i < files.size(); i++) {
      StoredFile file = files.get(i);
      FileStatus now = Storage.status(fs, file.in(work.path())).orElse(null);
      if (now == null || !now.isFile() || now.getLen() != file.bytes()) {
        return false;
      }
      boolean untouched = Storage.changeTime(now).equals(done.changeTimes().get(i));
      if ((readAll || !untouched) && !file.isIntactIn(fs, work.path())) {
        return false;
      }
    }
    return true;
  }

  private Optional<Manifest> read(Attempt attempt) throws IOException {
    Path file = manifestOf(attempt);
    return fs.exists(file)
        ? FormatVersion.read(file, Storage.readText(fs, file), Manifest.class)
            .filter(Manifest::isIntact)
        : Optional.empty();
  }

  private static Path manifestOf(Attempt attempt) {
    return Storage.child(attempt.folder(), Manifest.FILE);
  }
}
