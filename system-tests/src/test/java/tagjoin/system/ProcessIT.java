package tagjoin.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.system.support.Drop;
import tagjoin.system.support.Installed;
import tagjoin.system.support.Sandbox;

/** Real processes that are killed, that race, and that meet a disk which refuses them. */
class ProcessIT {
  private static final int ROWS = 200_000;
  private static final List<String> OLD = Drop.joined(ROWS, "old");
  private static final List<String> NEW = Drop.joined(ROWS, "new");

  private Drop drop;
  private Path temporary;
  private long runMillis;

  @BeforeEach
  void publishOnceAndChangeTheInput() throws Exception {
    drop = Drop.onDisk().fill(ROWS, "old");
    temporary = Sandbox.folder("tmp");
    Installed.home();
    long start = System.nanoTime();
    tagjoin().run("run", "job.yaml").exits(0);
    runMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    drop.fill(ROWS, "new");
  }

  private Installed tagjoin() {
    return new Installed(drop.local()).with("JAVA_OPTS", "-Djava.io.tmpdir=" + temporary);
  }

  @ParameterizedTest(name = "kill -9: {0}")
  @ValueSource(booleans = {true, false})
  void killAtAnyMomentLeavesAWholeOutputAndNeedsNoTidying(boolean forcibly) throws Exception {
    Random random = new Random(7);
    List<String> before = OLD;
    for (int round = 0; round < (Boolean.getBoolean("sweep") ? 30 : 3); round++) {
      List<String> after = Drop.joined(ROWS, "v" + round);
      drop.fill(ROWS, "v" + round);
      Installed.Running run = tagjoin().start("run", "job.yaml", "--replace");
      Thread.sleep(random.nextLong(runMillis / 4, runMillis));
      if (forcibly) {
        run.process().destroyForcibly();
      } else {
        run.process().destroy();
      }
      run.await();

      assertThat(drop.rows(drop.has("out") ? "out" : drop.movedAside())).isIn(before, after);
      if (!forcibly) {
        assertThat(temporary).isEmptyDirectory();
      }
      tagjoin().run("run", "job.yaml", "--replace", "-D", "tagjoin.lock.timeout.ms=2000").exits(0);
      assertThat(drop.verifiedRows()).isEqualTo(after);
      assertThat(drop.has("_tagjoin")).isFalse();
      assertThat(temporary).isEmptyDirectory();
      before = after;
    }
  }

  @Test
  void ofTwoRunsAtOnceOnePublishesAndSiblingsAreUndisturbed() throws Exception {
    List<Installed.Running> runs = new ArrayList<>();
    for (String out : List.of("out", "out", "sibling", "another")) {
      runs.add(tagjoin().start("run", "job.yaml", "--replace", "--out", out));
    }
    List<Installed.Result> rivals = List.of(runs.get(0).await(), runs.get(1).await());
    runs.get(2).await().exits(0);
    runs.get(3).await().exits(0);

    assertThat(rivals).filteredOn(run -> run.err().contains("Published")).hasSize(1);
    assertThat(rivals)
        .anyMatch(
            run ->
                run.exit() == 0
                    ? run.err().contains("up to date")
                    : run.exit() == 2 && run.err().contains("'s process "));
    assertThat(drop.verifiedRows())
        .isEqualTo(NEW)
        .isEqualTo(drop.rows("sibling"))
        .isEqualTo(drop.rows("another"));
  }

  @Test
  void diskThatTakesNoMoreIsNamedAndTheEarlierOutputStays() throws Exception {
    Installed.Result full =
        tagjoin()
            .under("sh", "-c", "ulimit -f 2000 && exec \"$0\" \"$@\"")
            .run("run", "job.yaml", "--replace");

    assertThat(full.exits(1).err()).contains("_tagjoin/out/ingest-", "File too large");
    assertThat(drop.verifiedRows()).isEqualTo(OLD);
  }

  @Test
  void folderWithoutWritePermissionIsNamedAndTheEarlierOutputStays() throws Exception {
    Files.setPosixFilePermissions(drop.local(), PosixFilePermissions.fromString("r-x------"));
    Installed.Result denied = tagjoin().obeyingPermissions().run("run", "job.yaml", "--replace");
    Files.setPosixFilePermissions(drop.local(), PosixFilePermissions.fromString("rwx------"));

    assertThat(denied.exits(1).err()).contains("_tagjoin: Permission denied");
    assertThat(drop.verifiedRows()).isEqualTo(OLD);
  }

  @Test
  void fullTemporaryFolderIsNamedWithTheWayToMoveIt() throws Exception {
    assumeTrue(
        tagjoin().bash("unshare --map-root-user --mount true").exit() == 0,
        "A small disk of the test's own needs user namespaces");
    // With more memory, the shuffle would not touch the disk.
    Installed.Result full =
        tagjoin()
            .with("JAVA_OPTS", "-Xmx256m -Djava.io.tmpdir=" + temporary)
            .under(
                "unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                "mount -t tmpfs -o size=1m none '" + temporary + "' && exec \"$0\" \"$@\"")
            .run("run", "job.yaml", "--replace", "-Dmapreduce.job.reduces=2");

    assertThat(full.exits(1).err())
        .contains("The temporary folder " + temporary + " is full", "java.io.tmpdir");
    assertThat(drop.verifiedRows()).isEqualTo(OLD);
  }
}
