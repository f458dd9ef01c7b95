package tagjoin.runtime.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.spec.Side;

class SortedSidesTest {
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
    SortedSides sorted = new SortedSides(2, true, scratch, 1 << 20, () -> {});
    for (Entry entry : entries) {
      Row row = Row.of(List.of(entry.text()));
      sorted.add(
          Side.RIGHT,
          Row.of(List.of("k")),
          point(entry.first()),
          point(entry.second()),
          entry.age(),
          row.view(row.bytes(), row.start(), row.end(), entry.origin()));
    }
    List<Long> rowsByKey = new ArrayList<>();

    sorted.drainTo(
        (key, left, right) -> {
          rowsByKey.add(left.rows() + right.rows());
          assertThat(right.sets()).isEqualTo(sets.size());
          assertThat(scratch).isDirectoryContaining("glob:**.pages");
          for (int set : random.ints(2000, 0, sets.size()).toArray()) {
            List<String> texts = new ArrayList<>();
            right.seek(set).next(right.rowsIn(set), row -> texts.addAll(row.values()));
            assertThat(texts).isEqualTo(sets.get(set).stream().map(Entry::text).toList());
            assertThat(right.point(set, 0, new SortKey()).low())
                .isEqualTo(sets.get(set).get(0).first());
          }
          List<Long> origins = new ArrayList<>();
          right.forEach(row -> origins.add(row.origin()));
          assertThat(origins)
              .isEqualTo(sets.stream().flatMap(List::stream).map(Entry::origin).toList());
        });

    assertThat(rowsByKey).containsExactly(90_000L);
    assertThat(scratch).isEmptyDirectory();
  }

  private static SortKey point(long value) {
    return new SortKey().set(value >> 63, value);
  }
}
