package tagjoin.ingest.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import tagjoin.formats.csv.Dialect;
import tagjoin.ingest.listing.InputFile;
import tagjoin.ingest.scan.FileScan;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RecordRange;
import tagjoin.ingest.source.SourceFile;

class SplitBoundaryTest {
  private static final SourceFile FILE =
      SourceFile.of(new InputFile(new Path("file:/t"), "t", 0, "", new InputFile.Identity("")));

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

    FileScan scan = new FileScan(FILE, 0, new RecordRange(0, text.length, 1, true), null);
    NavigableSet<Integer> starts = recordStarts(text);
    for (int start : positions.toArray()) {
      long found =
          SplitBoundary.firstRecord(
              offset -> new ByteArrayInputStream(text, (int) offset, text.length),
              new FileSplit(0, 0, scan, start, Long.MAX_VALUE, 0),
              Dialect.of(','),
              1 << 20);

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
  void fileWithoutQuotesIsReadOnlyALittleWayBack() throws IOException {
    byte[] text = "1,a\n".repeat(100_000).getBytes(UTF_8);
    List<Long> opened = new ArrayList<>();
    FileScan scan = new FileScan(FILE, 0, new RecordRange(0, text.length, 1, true), null);

    long found =
        SplitBoundary.firstRecord(
            offset -> {
              opened.add(offset);
              return new ByteArrayInputStream(text, (int) offset, text.length);
            },
            new FileSplit(0, 0, scan, 300_001, Long.MAX_VALUE, 0),
            Dialect.of(','),
            1 << 24);

    assertThat(found).isEqualTo(300_004);
    assertThat(opened).allMatch(offset -> offset >= 300_000 - SplitBoundary.LOOK_BACK_BYTES);
  }
}
