package tagjoin.runtime.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.data.key.PointReader;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.runtime.shuffle.BucketWriter;
import tagjoin.spec.Side;

class SortedSidesTest {
  private static final Origins ORIGINS =
      new Origins(List.of("f"), List.of(new Origins.SplitStart(0, 1)), List.of(1, 2));

  /** For rows of a key, a text and their points. */
  private static final class Reader implements PointReader {
    private final int points;
    private List<String> values = List.of();

    Reader(int points) {
      this.points = points;
    }

    @Override
    public int points() {
      return points;
    }

    @Override
    public boolean read(Row row) {
      values = row.values();
      return values.get(0) != null;
    }

    @Override
    public Row key() {
      return Row.of(values.subList(0, 1));
    }

    @Override
    public SortKey first() {
      return point(Long.parseLong(values.get(2)));
    }

    @Override
    public SortKey second() {
      return point(Long.parseLong(values.get(3)));
    }
  }

  private record Entry(long first, long second, int age, long origin) {
    String text() {
      return origin + "x".repeat(origin % 5000 == 0 ? 100_000 : 40);
    }
  }

  @Test
  void keyFarLargerThanMemoryComesBackInOrderAndCanBeReadAnywhere(@TempDir Path scratch)
      throws IOException {
    Random random = new Random(1);
    List<Entry> entries =
        LongStream.range(0, 90_000)
            .mapToObj(
                origin ->
                    new Entry(
                        random.nextInt(40_000) - 20_000,
                        random.nextInt(2),
                        random.nextInt(3),
                        origin))
            .toList();
    List<List<Entry>> sets =
        List.copyOf(
            entries.stream()
                .sorted(
                    Comparator.comparingLong(Entry::first)
                        .thenComparingLong(Entry::second)
                        .thenComparingInt(entry -> -entry.age()))
                .collect(
                    Collectors.groupingBy(
                        entry -> List.of(entry.first(), entry.second()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values());
    List<Long> rowsByKey = new ArrayList<>();
    SortedSides.Sink sink =
        (key, left, right) -> {
          rowsByKey.add(left.rows() + right.rows());
          assertThat(right.sets()).isEqualTo(sets.size());
          assertThat(scratch).isDirectoryContaining("glob:**.pages");
          for (int set : random.ints(2000, 0, sets.size()).toArray()) {
            List<String> texts = new ArrayList<>();
            right.seek(set).next(right.rowsIn(set), row -> texts.add(row.values().get(1)));
            assertThat(texts).isEqualTo(sets.get(set).stream().map(Entry::text).toList());
            assertThat(right.point(set, 0, new SortKey()).low())
                .isEqualTo(sets.get(set).get(0).first());
          }
          List<Long> origins = new ArrayList<>();
          right.forEach(row -> origins.add(ORIGINS.asRead(row.origin())));
          assertThat(origins)
              .isEqualTo(sets.stream().flatMap(List::stream).map(Entry::origin).toList());
        };

    SortedSides sorted = new SortedSides(2, ORIGINS, sink, scratch, 1 << 20, () -> {});
    for (Entry entry : entries) {
      add(
          sorted,
          Side.RIGHT,
          Origins.of(entry.age(), entry.origin()),
          "k",
          entry.text(),
          "" + entry.first(),
          "" + entry.second());
    }
    sorted.drain();
    assertThat(rowsByKey).containsExactly(90_000L);
    assertThat(scratch).isEmptyDirectory();
  }

  /** Notes each key's rows, and how many keys came without being sorted. */
  private static final class Keys implements SortedSides.Sink, SoleRows.Sink {
    final List<List<String>> groups = new ArrayList<>();
    int unsorted;

    @Override
    public void accept(Row key, RowSets left, RowSets right) throws IOException {
      List<String> texts = new ArrayList<>();
      left.forEach(row -> texts.add("LEFT" + row.origin()));
      right.forEach(row -> texts.add("RIGHT" + row.origin()));
      groups.add(texts);
    }

    @Override
    public void pair(Row left, Row right) {
      groups.add(List.of("LEFT" + left.origin(), "RIGHT" + right.origin()));
      unsorted++;
    }

    @Override
    public void alone(Side side, Row row) {
      groups.add(List.of(side.name() + row.origin()));
      unsorted++;
    }
  }

  @ParameterizedTest
  @CsvSource({"16777216,true", "65536,false"})
  void eachKeyComesOnceWithAllItsRowsWhetherOrNotTheTableOfSoleRowsFillsUp(
      long memory, boolean fits, @TempDir Path scratch) throws IOException {
    Random random = new Random(2);
    Keys found = new Keys();
    SortedSides sorted = new SortedSides(0, ORIGINS, found, scratch, memory, () -> {});
    for (int bucket = 0; bucket < 2; bucket++) {
      Map<Integer, List<String>> expected = new HashMap<>();
      for (int origin = 0; origin < 4000; origin++) {
        int key = random.nextInt(2000);
        Side side = random.nextBoolean() ? Side.LEFT : Side.RIGHT;
        add(sorted, side, origin, "k" + key, "text");
        expected.computeIfAbsent(key, k -> new ArrayList<>()).add(side.name() + origin);
      }
      expected.values().forEach(rows -> rows.sort(Comparator.comparing(row -> row.charAt(0))));
      found.groups.clear();
      sorted.drain();
      assertThat(found.groups).containsExactlyInAnyOrderElementsOf(expected.values());
    }
    assertThat(found.unsorted > 0).isEqualTo(fits);
  }

  private static void add(SortedSides sorted, Side side, long origin, String... values)
      throws IOException {
    Row row = Row.of(List.of(values));
    BlockSink blocks = sorted.rowsOf(side, withoutKey -> fail("every row has a key"));
    BucketWriter buckets = new BucketWriter((key, block) -> blocks.accept(block), 1, 256);
    KeyedRow.sender(new Reader(values.length - 2), buckets, 0, 1)
        .accept(row.view(row.bytes(), row.start(), row.end(), origin));
    buckets.flush();
  }

  private static SortKey point(long value) {
    return new SortKey().set(value >> 63, value);
  }
}
