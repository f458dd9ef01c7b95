package tagjoin.data.key;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.data.text.Notation;

class KeyBatchesTest {
  private final KeyTable table = new KeyTable(1);

  private final KeyReader reader =
      new KeyReader(List.of(KeyPart.ofText(0, How.TEXT, Notation.PLAIN)), 1);

  private static Bytes block(Stream<String> keys) {
    Bytes block = new Bytes();
    keys.forEach(key -> Block.add(block, Row.of(Arrays.asList(key.isEmpty() ? null : key))));
    return block;
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 40_000})
  void findsEachKeyAmongRepeatsNullsAndAbsentOnes(int keys) throws IOException {
    KeyBatches.hashing(reader, table, (row, status, key, hash) -> table.add(key, hash))
        .accept(block(IntStream.range(0, keys).mapToObj(n -> "k" + n)));
    List<Integer> asked =
        new Random(keys)
            .ints(100_000, -keys, 2 * keys)
            .map(n -> n < 0 ? n % 3 + 1 : n)
            .boxed()
            .toList();
    List<Integer> found = new ArrayList<>();

    KeyBatches.finding(reader, table, (row, status, key, entry) -> found.add(entry))
        .accept(block(asked.stream().map(n -> n < 0 ? "" : "k" + n)));

    assertThat(found)
        .isEqualTo(
            asked.stream()
                .map(n -> n < 0 || n >= keys ? KeyTable.ABSENT : table.entry(n))
                .toList());
  }

  @Test
  void guessThatHasOnlyTheHashIsNotTaken() {
    List<Row> keys =
        Stream.of("a", "b", "c", "d", "e", "f").map(key -> Row.of(List.of(key))).toList();
    List<Integer> entries = keys.stream().map(key -> table.add(key, 7)).toList();
    int[] guesses = new int[1];
    long unused = table.prefetchEntries(new long[] {7}, 1, guesses);

    assertThat(keys.stream().map(key -> table.find(key, 7, guesses[0]))).isEqualTo(entries);
    assertThat(table.find(Row.of(List.of("g")), 7, guesses[0])).isEqualTo(KeyTable.ABSENT);
  }
}
