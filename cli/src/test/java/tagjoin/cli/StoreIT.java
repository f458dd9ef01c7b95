package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.storage.Storage;

/** The ways of object stores that the real one in the system tests does not have on demand. */
class StoreIT {
  @TempDir Path folder;
  private Desk desk;

  /**
   * The disk under the scheme "store". Only a listing gives milliseconds, nothing above "mine" may
   * be seen, and reads fail as the test asks.
   */
  public static final class Store extends RawLocalFileSystem {
    static final AtomicInteger READS = new AtomicInteger();
    static volatile IntPredicate fails;

    @Override
    public URI getUri() {
      return URI.create("store://bucket");
    }

    @Override
    public org.apache.hadoop.fs.Path getWorkingDirectory() {
      return new org.apache.hadoop.fs.Path("store://bucket/");
    }

    @Override
    public FileStatus getFileStatus(org.apache.hadoop.fs.Path path) throws IOException {
      if (!path.toString().contains("/mine")) {
        throw new AccessDeniedException(path.toString());
      }
      return status(path, 0);
    }

    @Override
    public FileStatus[] listStatus(org.apache.hadoop.fs.Path path) throws IOException {
      List<FileStatus> entries = new ArrayList<>();
      for (String name : pathToFile(getFileStatus(path).getPath()).list()) {
        entries.add(status(Storage.child(path, name), 123));
      }
      return entries.toArray(FileStatus[]::new);
    }

    private FileStatus status(org.apache.hadoop.fs.Path path, int millis) throws IOException {
      FileStatus real = super.getFileStatus(path);
      return new FileStatus(
          real.getLen(),
          real.isDirectory(),
          1,
          1 << 20,
          real.getModificationTime() / 1000 * 1000 + millis,
          path);
    }

    @Override
    public FSDataInputStream open(org.apache.hadoop.fs.Path path, int bufferSize)
        throws IOException {
      FSDataInputStream file = super.open(path, bufferSize);
      return new FSDataInputStream(
          new FSInputStream() {
            @Override
            public int read(byte[] into, int start, int length) throws IOException {
              int read = file.read(into, start, length);
              if (fails.test(READS.incrementAndGet())) {
                throw new IOException("Connection reset by the test");
              }
              return read;
            }

            @Override
            public int read() throws IOException {
              return file.read();
            }

            @Override
            public void seek(long position) throws IOException {
              file.seek(position);
            }

            @Override
            public long getPos() throws IOException {
              return file.getPos();
            }

            @Override
            public boolean seekToNewSource(long position) {
              return false;
            }

            @Override
            public void close() throws IOException {
              file.close();
            }
          });
    }
  }

  @BeforeEach
  void connect() throws IOException {
    Store.READS.set(0);
    Store.fails = read -> false;
    desk = new Desk(folder).put("r.csv", "k\n1\n");
    Files.createDirectory(desk.path("mine"));
  }

  private Desk.Result join(String path, String... options) {
    return Desk.tagjoin(
        Stream.concat(
                Stream.of(
                    "join",
                    "store://bucket" + desk.path(path),
                    desk.path("r.csv"),
                    "--on",
                    "k",
                    "--type",
                    "left",
                    "-Dfs.store.impl=" + Store.class.getName()),
                Arrays.stream(options))
            .toArray());
  }

  private void write(String name) throws SQLException {
    try (Duck duck = new Duck()) {
      duck.execute(
          "copy (select i k, i * 7 v from range(5000) t(i)) to '%s'".formatted(desk.path(name)));
    }
  }

  @Test
  void folderUnderAPrefixIsReadAndStaysUpToDate() throws Exception {
    write("mine/a.csv");

    join("mine", "--out", desk.path("out").toString()).exits(0).says("5,000 rows");
    join("mine", "--out", desk.path("out").toString()).exits(0).says("up to date");
    join("mine/*.csv").exits(0).says("5,000 rows");
    join("mine/b.csv").exits(2).says("Did you mean", "a.csv");
    join("mine-too").exits(2).says("has no file");
    join("theirs").exits(1).says("Permission denied");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mine/a.csv", "mine/a.csv.gz", "mine/a.parquet"})
  void errorThatPassesCostsNothingAndOneThatStaysIsNotBlamedOnTheFile(String file)
      throws Exception {
    write(file);
    String rows = join(file).exits(0).out();
    int reads = Store.READS.getAndSet(0);

    Store.fails = read -> read % 3 == 1;
    assertThat(join(file).exits(0).out()).isEqualTo(rows);

    for (int first : List.of(2, reads - 1)) {
      Store.READS.set(0);
      Store.fails = read -> read >= first;
      join(file).exits(1).says(file, "3 tries", "Connection reset").neverSays("damaged");
    }
  }
}
