package tagjoin.validate.job;

import static org.assertj.core.api.Assertions.assertThat;
import static tagjoin.validate.Fixtures.block;
import static tagjoin.validate.Fixtures.join;
import static tagjoin.validate.Fixtures.line;
import static tagjoin.validate.Fixtures.row;
import static tagjoin.validate.Fixtures.rows;
import static tagjoin.validate.Fixtures.settings;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Row;
import tagjoin.runtime.shuffle.BucketWriter;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.spec.Side;
import tagjoin.validate.Fixtures;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.AggregateBlock;
import tagjoin.validate.proof.KeyAggregate;

class KeyCounterTest {

  private record Count(long rows, long checksum, long first, long second) {}

  private final Findings findings = new Findings();
  private final Map<String, Count> counts = new HashMap<>();
  private final Map<String, Integer> buckets = new HashMap<>();
  private int shuffled;

  /** Counts left rows in blocks of 100, and merges what is shuffled as a reducer would. */
  private void count(String on, long memory, List<Row> rows) throws IOException {
    KeyTable merged = new KeyTable(KeyAggregate.NUMBERS);
    Shuffle shuffle =
        (tagged, block) ->
            new AggregateBlock()
                .read(
                    block,
                    (key, aggregate) -> {
                      shuffled++;
                      buckets.put(line(key), tagged.partition());
                      int entry = merged.add(key, key.hash());
                      aggregate.addTo(merged, entry, 0);
                      KeyAggregate all = new KeyAggregate().load(merged, entry, 0);
                      counts.put(
                          line(key), new Count(all.rows(), all.sum(), all.first(), all.second()));
                    });
    BucketWriter writer = new BucketWriter(shuffle, Fixtures.BUCKETS, memory);
    KeyCounter counter =
        new KeyCounter(
            settings(join(on), memory),
            Side.LEFT,
            writer,
            findings,
            null,
            new Configuration(false));
    for (int at = 0; at < rows.size(); at += 100) {
      counter.accept(block(rows.subList(at, Math.min(rows.size(), at + 100))));
    }
    counter.finish();
    writer.flush();
  }

  /** Groups rows, which must be in the order of their origins, by their first value. */
  private static Map<String, Count> grouped(List<Row> rows) {
    Map<String, Count> groups = new HashMap<>();
    for (Row row : rows) {
      groups.merge(
          row.values().get(0),
          new Count(1, Checksum.of(Side.LEFT, row), row.origin(), Long.MAX_VALUE),
          (a, b) ->
              new Count(
                  a.rows() + 1,
                  Checksum.add(a.checksum(), b.checksum()),
                  a.first(),
                  Math.min(a.second(), b.first())));
    }
    return groups;
  }

  @Test
  void rowsWithOneKeyAreShuffledAsOneAggregate() throws IOException {
    List<Row> rows = rows("x,1", "y,2", "x,3", "x,4");

    count("on: k", 1 << 20, rows);

    assertThat(counts).isEqualTo(grouped(rows));
    assertThat(shuffled).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 20_000, 1 << 22})
  void countsAreExactHoweverOftenTheTableIsFlushedOrBypassed(long memory) throws IOException {
    List<Row> rows =
        IntStream.range(0, 30_000)
            .mapToObj(i -> row((i % 5 == 0 ? "hot" : "k" + i % 20_001) + "," + i, i))
            .toList();

    count("on: k", memory, rows);

    assertThat(counts).isEqualTo(grouped(rows));
  }

  @Test
  void rowsWithoutAKeyAreUnmatchedAtOnce() throws IOException {
    List<Row> rows = rows(",1", "seven,2", ",3");

    count("on: [{left: k, right: k, how: number}]", 1 << 20, rows);

    RowSum expected = new RowSum();
    rows.forEach(
        row -> expected.add(1, Checksum.placed(Checksum.of(Side.LEFT, row), row.origin())));
    assertThat(counts).isEmpty();
    assertThat(findings.side(Side.LEFT).reasons())
        .isEqualTo(Map.of(Reason.NULL_KEY, 2L, Reason.UNREADABLE, 1L));
    assertThat(findings.unmatched()).usingRecursiveComparison().isEqualTo(expected);
  }

  @Test
  void nearMissesStayApartButGoToOneBucket() throws IOException {
    List<Row> rows = rows("ab1,1", "AB1,2", "a-b-1,3", "Ab01,4", "AB 1,5");

    count("on: k", 1 << 20, rows);

    assertThat(counts).isEqualTo(grouped(rows));
    assertThat(Set.copyOf(buckets.values())).hasSize(1);
  }
}
