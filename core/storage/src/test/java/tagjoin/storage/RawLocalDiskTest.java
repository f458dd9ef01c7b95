package tagjoin.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RawLocalDiskTest {
  @TempDir Path folder;

  /** The disk, but for one file whose every stat fails as it does on EIO or ESTALE. */
  private static FileSystem failingOn(String name) throws IOException {
    FileSystem disk =
        new RawLocalDisk() {
          @Override
          protected PosixFileAttributes stat(Path file, LinkOption... options) throws IOException {
            if (file.endsWith(name)) {
              throw new FileSystemException(file.toString(), null, "Input/output error");
            }
            return super.stat(file, options);
          }
        };
    disk.initialize(disk.getUri(), new Configuration(false));
    return disk;
  }

  @Test
  void failedStatIsNeverAMissingFile() throws IOException {
    Path file = Files.writeString(folder.resolve("b.csv"), "");
    FileSystem disk = failingOn("b.csv");

    assertThatThrownBy(() -> Storage.list(disk, Storage.local(folder)))
        .hasMessageContaining("b.csv: Input/output error");
    assertThatThrownBy(() -> disk.exists(Storage.local(file)))
        .hasMessageContaining("Input/output error");
  }

  @Test
  void deletingTakesEveryFileAndTellsOfAFailureFarDown() throws IOException {
    for (int i = 0; i < 60; i++) {
      Files.writeString(
          Files.createDirectories(folder.resolve("top/" + i % 7)).resolve(i + ".csv"), "");
    }

    assertThatThrownBy(() -> failingOn("59.csv").delete(Storage.local(folder.resolve("top")), true))
        .isInstanceOf(FileSystemException.class)
        .hasMessageContaining("59.csv: Input/output error");
    assertThat(failingOn("none").delete(Storage.local(folder.resolve("top")), true)).isTrue();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void whatCannotExistIsMissing() throws IOException {
    Files.writeString(folder.resolve("file"), "");
    FileSystem disk = RawLocalDisk.with(new Configuration(false));

    for (String name : List.of("none", "file/below/it", "x".repeat(300))) {
      assertThat(disk.exists(Storage.local(folder.resolve(name)))).isFalse();
    }
  }

  @Test
  void abandonedFilesAreClosedAndNotListed() throws IOException {
    ChecksummedFiles files =
        new ChecksummedFiles(
            RawLocalDisk.with(new Configuration(false)), Storage.local(folder), "x");
    OutputStream half = files.create("half");

    files.abandon();

    assertThatThrownBy(() -> half.write(new byte[1 << 20])).hasMessageContaining("Stream Closed");
    half.close();
    assertThat(files.made()).isEmpty();
  }
}
