package tagjoin.pipeline.commit.rename;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.storage.DurableWrites;
import tagjoin.storage.Storage;

class EarlySyncTest {
  @TempDir java.nio.file.Path folder;

  private EarlySync start(String... names) throws IOException {
    FileSystem fs = Storage.of(Storage.local(folder), new Configuration());
    List<Path> parts = Stream.of(names).map(name -> Storage.local(folder.resolve(name))).toList();
    return new EarlySync(fs, parts, new DurableWrites(fs, warning -> {}));
  }

  @Test
  void partsThatWereForcedStay() throws IOException {
    Files.writeString(folder.resolve("a"), "rows");

    start("a").close();

    assertThat(folder.resolve("a")).hasContent("rows");
  }

  @Test
  void partThatCannotBeForcedIsNamedAndNoPartIsLeftToPublish() throws IOException {
    Files.writeString(folder.resolve("a"), "rows");

    assertThatThrownBy(start("a", "gone")::close)
        .isInstanceOf(IOException.class)
        .hasMessageContaining("gone cannot be forced to disk");
    assertThat(folder).isEmptyDirectory();
  }
}
