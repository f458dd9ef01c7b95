package tagjoin.runtime.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;

class KeySorterTest {
  @TempDir Path scratch;

  private record Item(String key, long point, int kind, long origin) {}

  /** So many keys that some share the 32 bits of hash which most are sorted by. */
  @ParameterizedTest
  @CsvSource({"100000000, 300000, 250000", "300000, 40000, 3", "2000, 3000, 500", "2000, 0, 1"})
  void keysComeWholeAndInOrderWhateverTheMemory(long memory, int rows, int keys)
      throws IOException {
    Random random = new Random(rows);
    KeySorter sorter = new KeySorter(scratch, memory, () -> {});
    List<Item> added = new ArrayList<>();
    for (int origin = 0; origin < rows; origin++) {
      Item item =
          new Item(
              "key " + random.nextInt(keys),
              random.nextInt(50) - 25,
              random.nextInt(3),
              rows - origin);
      added.add(item);
      Row row = Row.of(List.of(Long.toString(item.point())));
      sorter.add(
          Row.of(List.of(item.key())),
          new SortKey().set(item.point(), -1),
          item.kind(),
          row.view(row.bytes(), row.start(), row.end(), item.origin()));
    }
    List<Item> drained = new ArrayList<>();
    List<String> ended = new ArrayList<>();

    sorter.drainTo(
        new KeySorter.Sink() {
          @Override
          public void accept(SortEntry entry) {
            drained.add(
                new Item(
                    entry.key().values().get(0),
                    Long.parseLong(entry.row().values().get(0)),
                    entry.kind(),
                    entry.row().origin()));
          }

          @Override
          public void endKey(Row key) {
            ended.add(key.values().get(0));
          }
        });

    Map<String, Row> asRow = new HashMap<>();
    added.sort(
        Comparator.comparing(
                (Item item) -> asRow.computeIfAbsent(item.key(), key -> Row.of(List.of(key))),
                KeySorter::compare)
            .thenComparingLong(Item::point)
            .thenComparingInt(Item::kind)
            .thenComparingLong(Item::origin));
    assertThat(drained).isEqualTo(added);
    assertThat(ended).isEqualTo(added.stream().map(Item::key).distinct().toList());
    assertThat(sorter.spilled()).isEqualTo(memory < 1_000_000 ? rows : 0);
    assertThat(scratch).isEmptyDirectory();
  }
}
