package tagjoin.pipeline.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.common.json.Json;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.storage.Storage;

class WorkLockTest {
  @TempDir Path folder;
  private Engine quick;
  private Engine patient;

  @BeforeEach
  void open() throws IOException {
    quick =
        new Engine(new Configuration(), Map.of("tagjoin.lock.timeout.ms", "40"), Progress.SILENT);
    // Its heart beats so seldom that it seems dead to the other.
    patient =
        new Engine(
            new Configuration(), Map.of("tagjoin.lock.timeout.ms", "3600000"), Progress.SILENT);
  }

  @AfterEach
  void close() throws IOException {
    quick.close();
    patient.close();
  }

  private WorkLock acquire(Engine engine) throws IOException {
    return WorkLock.acquire(
        Storage.of(Storage.local(folder), engine.conf()),
        Storage.local(folder.resolve("_tagjoin/out")),
        engine);
  }

  @Test
  void liveHolderIsNamedAndKeepsItsLock() throws IOException {
    try (WorkLock holder = acquire(quick);
        Engine rival = new Engine(new Configuration(), Map.of(), Progress.SILENT)) {
      assertThatThrownBy(() -> acquire(rival))
          .hasMessageContainingAll(
              "Another run has locked", "process " + ProcessHandle.current().pid());
      holder.check();
    }
  }

  @Test
  void silentHolderLosesItsLockAndCannotReleaseTheNewOne() throws IOException {
    WorkLock sleeper = acquire(patient);
    try (WorkLock newcomer = acquire(quick)) {
      assertThatThrownBy(sleeper::check).hasMessageContaining("taken over");
      sleeper.close();
      newcomer.check();
    }
    assertThat(folder.resolve("_tagjoin/out")).isEmptyDirectory();
  }

  @Test
  void lockOfTheSameNumberInANewFolderIsNotTheSleepers() throws IOException {
    WorkLock sleeper = acquire(patient);
    acquire(quick).close();

    try (WorkLock later = acquire(quick)) {
      assertThatThrownBy(sleeper::check).hasMessageContaining("taken over");
      sleeper.close();
      later.check();
    }
  }

  @Test
  void deadProcessesLockIsTakenAtOnce() throws Exception {
    Process ended = new ProcessBuilder("true").start();
    ended.waitFor();
    LockHolder alive = LockHolder.thisProcess();
    Path lock = Files.createDirectories(folder.resolve("_tagjoin/out")).resolve("lock-000000007");
    Files.writeString(
        lock,
        Json.write(new LockHolder(alive.user(), alive.host(), ended.pid(), alive.since(), "t")));

    try (WorkLock taken = acquire(patient)) {
      taken.check();
      assertThat(lock.getParent().toFile().list()).containsExactly("lock-000000008");
    }
  }

  @Test
  void fileSystemItselfRefusesTheRenamesOfWhoeverLostTheLock() throws IOException {
    var out = Storage.local(Files.createDirectory(folder.resolve("out")));
    try (WorkFolder sleeper = WorkFolder.lock(out, patient);
        WorkFolder newcomer = WorkFolder.lock(out, quick)) {
      assertThatThrownBy(
              () -> Storage.move(sleeper.fs(), out, Storage.child(sleeper.own(), "previous")))
          .isInstanceOf(NoSuchFileException.class);
      assertThatThrownBy(() -> newcomer.move(out, Storage.child(newcomer.path(), "previous")))
          .hasMessageContaining("Nothing fences");
      assertThat(folder.resolve("out")).exists();
    }
  }
}
