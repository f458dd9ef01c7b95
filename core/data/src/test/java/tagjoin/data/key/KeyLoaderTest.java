package tagjoin.data.key;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.data.row.Row;

class KeyLoaderTest {
  /** The larger counts start several background threads. */
  @ParameterizedTest
  @CsvSource({
    "0, 1",
    "1, 1",
    "64, 10",
    "65536, 1000000",
    "300001, 1",
    "300001, 50000",
    "300001, 2000000000"
  })
  void tableFindsTheFirstEntryOfEachKeyAndTellsOfTheOthersInOrder(int rows, int keys)
      throws IOException {
    KeyTable table = new KeyTable(1);
    table.expect(rows, 0);
    KeyLoader loader = new KeyLoader(table);
    Map<String, Integer> firsts = new HashMap<>();
    List<List<Integer>> wanted = new ArrayList<>();
    Random random = new Random(rows);
    for (int row = 0; row < rows; row++) {
      String key = "k" + random.nextInt(keys);
      int entry = loader.append(Row.of(List.of(key)));
      Integer first = firsts.putIfAbsent(key, entry);
      if (first != null) {
        wanted.add(List.of(first, entry));
      }
    }
    List<List<Integer>> repeats = new ArrayList<>();

    loader.finish((first, repeat) -> repeats.add(List.of(first, repeat)));

    assertThat(repeats).isEqualTo(wanted);
    assertThat(table.size()).isEqualTo(firsts.size());
    firsts.forEach((key, entry) -> assertThat(find(table, key)).isEqualTo(entry));
    assertThat(find(table, "absent")).isEqualTo(KeyTable.ABSENT);
  }

  @Test
  void keysWithTheSameHalfOfAHashStayApart() throws IOException {
    Map<Integer, String> byHalf = new HashMap<>();
    String other = null;
    String key = null;
    for (int i = 0; other == null; i++) {
      key = "k" + i;
      other = byHalf.put((int) Row.of(List.of(key)).hash(), key);
    }
    KeyTable table = new KeyTable(1);
    table.expect(3, 0);
    KeyLoader loader = new KeyLoader(table);
    List<Integer> entries =
        Stream.of(other, key, key).map(each -> loader.append(Row.of(List.of(each)))).toList();
    List<List<Integer>> repeats = new ArrayList<>();

    loader.finish((first, repeat) -> repeats.add(List.of(first, repeat)));

    assertThat(List.of(find(table, other), find(table, key))).isEqualTo(entries.subList(0, 2));
    assertThat(repeats).containsExactly(entries.subList(1, 3));
  }

  private static int find(KeyTable table, String value) {
    Row key = Row.of(List.of(value));
    return table.find(key, key.hash());
  }
}
