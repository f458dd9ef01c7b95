package tagjoin.ingest;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;

class SplitsTest {

  private static final List<String> PIECES =
      List.of(
          "1,a\n",
          "2,\"b\"\r\n",
          "a",
          ",",
          "\"",
          "\"\"",
          ",\"",
          "\",",
          "\n",
          "\r",
          "\r\n",
          "中",
          "5\" x");

  @TempDir Path folder;

  private Object outcome(Map<String, String> hadoop) throws IOException {
    try {
      Table table = Table.ingest(folder, "path: t.csv, delimiter: ','", hadoop);
      return List.of(
          table.rows(), table.rejected(), table.counts().blank(), table.counts().rejectedLines());
    } catch (TagjoinException fault) {
      return fault.getMessage();
    }
  }

  @Test
  void anySplitSizeGivesTheRecordsRejectsLinesAndFaultsOfOneWholeRead() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 12; round++) {
      // The head is regular, so that the form is settled and the faults come in a task.
      String body = random.ints(1200, 0, PIECES.size()).mapToObj(PIECES::get).collect(joining());
      Files.writeString(
          folder.resolve("t.csv"),
          (round % 2 == 0 ? "\uFEFF" : "") + "k,v\n" + "1,\n".repeat(201) + body);

      assertThat(outcome(Table.splitsOf(100 + random.nextInt(200)))).isEqualTo(outcome(Map.of()));
    }
  }

  @Test
  void oneFileIsReadByManyTasks() throws IOException {
    Files.writeString(
        folder.resolve("t.csv"),
        "k,v\n" + "1,\"said\n2,\"\"not a row\"\"\r\n3,nor this\"\n".repeat(200));
    Table table = Table.ingest(folder, "path: t.csv", Table.splitsOf(500));

    assertThat(table.tasks()).isGreaterThan(5);
    assertThat(table.rows())
        .isEqualTo(
            IntStream.range(0, 200)
                .mapToObj(i -> (2 + 3 * i) + ": 1|said\n2,\"not a row\"\r\n3,nor this")
                .toList());
  }

  @Test
  void bytesOfANarrowTableCountForMoreThanThoseOfAWideOne() throws IOException {
    Files.writeString(
        folder.resolve("wide.csv"), "k,a,b,c,d,e,f,g,h,i\n" + "1,2,3,4,5,6,7,8,9,0\n".repeat(2000));
    Files.writeString(folder.resolve("narrow.csv"), "k\n" + "1\n".repeat(20_009));
    String job =
        "{tables: {w: {path: wide.csv}, n: {path: narrow.csv}}, from: w, joins: [{table: n,"
            + " on: k}], output: {path: out}}";
    try (Engine engine = new Engine(new Configuration(), Map.of(), Progress.SILENT)) {
      IngestPlan plan =
          new IngestPlan(Table.survey(folder, job, engine), engine.resources(), Set.of());

      assertThat(plan.splits()).extracting(FileSplit::bytes).containsExactly(40_020L, 40_020L);
      assertThat(plan.splits()).extracting(plan::cost).containsExactly(40_020L, 4 * 40_020L);
    }
  }
}
