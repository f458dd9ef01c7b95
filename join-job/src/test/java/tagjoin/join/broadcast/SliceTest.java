package tagjoin.join.broadcast;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.formats.block.BlockWriter;
import tagjoin.runtime.Resources;
import tagjoin.runtime.Splits;
import tagjoin.runtime.task.RowFile;
import tagjoin.storage.Attempt;
import tagjoin.storage.ChecksummedFiles;
import tagjoin.storage.Storage;

class SliceTest {
  private static final long MB = 1 << 20;

  private static List<List<Long>> megabytesOfTasks(int slots, long... megabytes) {
    List<RowFile> files =
        Arrays.stream(megabytes)
            .mapToObj(size -> new RowFile(Storage.local(Path.of("f")), size * MB))
            .toList();
    Resources resources = new Resources(slots, 1 << 30, null, null);
    long share = resources.bytesPerTask(Arrays.stream(megabytes).sum() * MB);
    return Splits.inOrder(Slice.of(files, share), 0, resources).stream()
        .map(task -> task.stream().map(slice -> slice.bytes() / MB).toList())
        .toList();
  }

  @Test
  void tasksGetEqualShares() {
    assertThat(megabytesOfTasks(2, 32, 32, 6)).containsExactly(List.of(32L, 3L), List.of(29L, 6L));
    assertThat(megabytesOfTasks(3, 30)).containsExactly(List.of(10L), List.of(10L), List.of(10L));
  }

  @Test
  void noSliverIsCutOff() {
    assertThat(megabytesOfTasks(2, 32, 31)).containsExactly(List.of(32L), List.of(31L));
    assertThat(megabytesOfTasks(2, 31, 32)).containsExactly(List.of(31L), List.of(32L));
  }

  @Test
  void slicesGiveEachRowOnceWhereverTheyMeet(@TempDir Path folder) throws IOException {
    Configuration conf = new Configuration();
    Random random = new Random(1);
    ChecksummedFiles files = new Attempt(Storage.local(folder), "ingest").files(conf);
    try (BlockWriter out = new BlockWriter(files, "rows", conf)) {
      for (int line = 0; line < 3000; line++) {
        Row row = Row.of(List.of("x".repeat(line == 1000 ? 900_000 : random.nextInt(800))));
        out.accept(row.view(row.bytes(), row.start(), row.end(), line));
      }
    }
    RowFile file = RowFile.of(files.made(), Storage.local(folder)).get(0);
    String content = Files.readString(Storage.asLocal(file.file()), ISO_8859_1);
    // A mark starts with four of the bytes that end a field.
    int mark = content.indexOf("\u00FF".repeat(5)) + 1;
    assertThat(mark).isGreaterThan(1);
    LongStream cuts =
        LongStream.concat(
            LongStream.rangeClosed(mark - 2, mark + 22),
            LongStream.concat(
                LongStream.of(1, 100, file.bytes() - 1), random.longs(20, 0, file.bytes())));

    for (long cut : cuts.toArray()) {
      List<Long> lines = new ArrayList<>();
      BlockSink sink = Block.rowsTo(row -> lines.add(row.origin()));
      new Slice(file, 0, cut).readInto(sink, conf);
      new Slice(file, cut, file.bytes()).readInto(sink, conf);

      assertThat(lines).as("cut at " + cut).isEqualTo(LongStream.range(0, 3000).boxed().toList());
    }
  }
}
