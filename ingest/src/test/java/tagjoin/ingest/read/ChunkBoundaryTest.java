package tagjoin.ingest.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.core.csv.Dialect;
import tagjoin.core.job.Compression;
import tagjoin.core.storage.RawLocalDisk;
import tagjoin.core.storage.Storage;
import tagjoin.ingest.form.CsvLayout;
import tagjoin.ingest.form.Packaging;
import tagjoin.ingest.listing.InputFile;

class ChunkBoundaryTest {
  @TempDir Path folder;

  /** The record starts by a plain state machine that reads from the first byte. */
  private static NavigableSet<Integer> recordStarts(byte[] text) {
    TreeSet<Integer> starts = new TreeSet<>(Set.of(0));
    char state = 'F';
    for (int at = 0; at < text.length; at++) {
      byte b = text[at];
      if (state == 'Q') {
        state = b == '"' ? 'C' : 'Q';
      } else if (b == '"') {
        state = state == 'U' ? 'U' : 'Q';
      } else {
        state = b == ',' || b == '\n' || b == '\r' ? 'F' : 'U';
        if (b == '\n' || (b == '\r' && (at + 1 == text.length || text[at + 1] != '\n'))) {
          starts.add(at + 1);
        }
      }
    }
    return starts;
  }

  private void assertFinds(byte[] text, IntStream positions) throws IOException {
    InputFile file =
        new InputFile(
            Storage.local(Files.write(folder.resolve("t"), text)),
            "t",
            text.length,
            "",
            new InputFile.Identity(""));
    FileSystem fs = RawLocalDisk.with(new Configuration(false));
    CsvLayout layout =
        new CsvLayout(
            new Packaging(Compression.NONE, "UTF-8", 0),
            Dialect.of(','),
            1,
            1,
            List.of(),
            false,
            null);
    NavigableSet<Integer> starts = recordStarts(text);
    for (int start : positions.toArray()) {
      long found =
          ChunkBoundary.firstRecord(
              fs, new Chunk(0, 0, 0, file, 0, start, Long.MAX_VALUE, 0), layout, 1 << 20);

      assertThat(Math.min(found, text.length))
          .as("from %d", start)
          .isEqualTo((long) Objects.requireNonNullElse(starts.ceiling(start), text.length));
    }
  }

  @Test
  void findsTheTrueNextRecordFromEveryByteOfRandomText() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 600; round++) {
      byte[] text =
          random
              .ints(40, 0, 7)
              .mapToObj(i -> "\"\",a\n\r,".substring(i, i + 1))
              .collect(joining())
              .getBytes(UTF_8);
      assertFinds(text, IntStream.range(0, text.length));
    }
  }

  @Test
  void looksBackAsFarAsItMustAcrossWindows() throws IOException {
    for (String text :
        List.of(
            "1,\"" + "a,b\n".repeat(70_000) + "\"\n2\n",
            "\"\n\",".repeat(60_000) + "\n2\n",
            "a,\"\"\n".repeat(60_000),
            "\"".repeat(140_001) + "\n\"\n2\n")) {
      byte[] bytes = text.getBytes(UTF_8);
      assertFinds(
          bytes,
          IntStream.concat(
              new Random(2).ints(12, 0, bytes.length), IntStream.rangeClosed(65_534, 65_542)));
    }
  }
}
