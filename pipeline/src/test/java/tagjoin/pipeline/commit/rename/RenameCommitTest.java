package tagjoin.pipeline.commit.rename;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.storage.Storage;

/** Recovery, from each state in which a publish can be left. */
class RenameCommitTest {
  private static final Path PUBLISHED = Path.of("src/test/resources/format-1/out");
  private static final String ASIDE = "_tagjoin/out/run-0a/previous";

  @TempDir Path folder;

  private void putOutput(String name) throws IOException {
    PathUtils.copyDirectory(PUBLISHED, Files.createDirectories(folder.resolve(name)));
  }

  private void put(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private boolean recover() throws IOException {
    var out = Storage.local(folder.resolve("out"));
    try (Engine engine = new Engine(new Configuration(), Map.of(), Progress.SILENT);
        WorkFolder work = WorkFolder.lock(out, engine)) {
      return new RenameCommit(new RenameCommitter(work.fs(), out), work, Progress.SILENT).recover();
    }
  }

  private void assertWhole(Path output) throws IOException {
    assertThat(Verifier.verify(Storage.local(output), new Configuration()).problems()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {ASIDE, "_tagjoin/out/ended-0b/previous"})
  void outputThatWasMovedAsideIsPutBackEvenOverAnEmptyFolder(String aside) throws IOException {
    putOutput(aside);
    Files.createDirectory(folder.resolve("out"));

    assertThat(recover()).isTrue();
    assertWhole(folder.resolve("out"));
    assertThat(folder.resolve("_tagjoin/out")).isEmptyDirectory();
  }

  @Test
  void earlierOutputIsDeletedOnceTheNewOneIsInPlace() throws IOException {
    putOutput(ASIDE);
    putOutput("out");

    assertThat(recover()).isFalse();
    assertWhole(folder.resolve("out"));
    assertThat(folder.resolve("_tagjoin/out")).isEmptyDirectory();
  }

  @Test
  void earlierOutputIsKeptAndNamedWhileSomethingElseIsInItsPlace() throws IOException {
    putOutput(ASIDE);
    put("out/thesis.txt", "mine");

    assertThatThrownBy(this::recover).hasMessageContaining("cannot be restored");
    Path kept = folder.resolve("_tagjoin/out").toFile().listFiles()[0].toPath().resolve("previous");
    assertThatThrownBy(this::recover).hasMessageContaining(kept.toString());
    assertWhole(kept);
  }

  @Test
  void borrowedFilesGoBackToTheirStages() throws IOException {
    Files.createDirectories(folder.resolve("_tagjoin/out/join-1/parts"));
    put(
        "_tagjoin/out/run-0a/staging/borrowed.json",
        "[{\"from\": \"join-1/parts/held-00000\", \"to\": \"output/part-00000.csv\"}]");
    put("_tagjoin/out/run-0a/staging/output/part-00000.csv", "k\n");
    put("_tagjoin/out/run-0a/staging/output/_SUCCESS", "");

    assertThat(recover()).isFalse();
    assertThat(folder.resolve("_tagjoin/out/join-1/parts").toFile().list())
        .containsExactly("held-00000");
    assertThat(folder.resolve("_tagjoin/out").toFile().list()).containsExactly("join-1");
  }
}
