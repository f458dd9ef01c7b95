package tagjoin.formats.parquet.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Range;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.ValueCodec;

class DictionaryTest {
  private final Random random = new Random(1);

  /** The cell lies among other bytes, which must not count. */
  private int idOf(Dictionary dictionary, Bytes cell) {
    Bytes around = Bytes.of("x");
    around.add(cell.array(), 0, cell.length());
    around.addLong(random.nextLong());
    ColumnCells cells = new ColumnCells(new long[] {Range.of(1, cell.length())});
    cells.pointInto(around.array());
    int[] ids = new int[2];
    dictionary.addIds(cells, 1, ids, 1);
    return ids[1];
  }

  private static List<String> textsOf(ColumnCells cells) {
    return Arrays.stream(cells.all())
        .mapToObj(cell -> new String(cells.bytes(), Range.start(cell), Range.length(cell), UTF_8))
        .toList();
  }

  @Test
  void stringsThatDifferInAnyOneByteGetTheirOwnIds() {
    Dictionary dictionary = new Dictionary(UnaryOperator.identity());
    Map<String, Integer> known = new HashMap<>();
    for (int round = 0; round < 50_000; round++) {
      char[] text = "\0".repeat(1 + random.nextInt(70)).toCharArray();
      if (random.nextInt(10) > 0) {
        text[random.nextInt(text.length)] = (char) random.nextInt(3);
      }
      assertThat(idOf(dictionary, Bytes.of(new String(text))))
          .isEqualTo(known.computeIfAbsent(new String(text), unseen -> known.size()));
    }
  }

  @Test
  void numbersGetIdsInTheOrderInWhichTheyFirstCome() {
    ColumnType uuid = ColumnType.of(ColumnType.Kind.UUID);
    Dictionary dictionary = new Dictionary(new TypedCells(new Column("id", uuid))::respell);
    ValueCodec codec = ValueCodec.of(uuid);
    Map<List<Long>, Integer> known = new HashMap<>();
    for (int round = 0; round < 50_000; round++) {
      long low = (long) (random.nextInt(200) - 100) << random.nextInt(64);
      long high = random.nextInt(3);
      Bytes cell = new Bytes();
      codec.value().set(high, low);
      codec.write(cell);
      assertThat(idOf(dictionary, cell))
          .isEqualTo(known.computeIfAbsent(List.of(high, low), unseen -> known.size()));
    }
  }

  @Test
  void valueHasOneIdHoweverItIsSpelt() {
    Column column = new Column("n", new ColumnType(ColumnType.Kind.INTEGER, 64, 0));
    Dictionary dictionary = new Dictionary(new TypedCells(column)::respell);
    assertThat(List.of("007", "7", "-0", "0000000007.0", "0", "8"))
        .map(text -> idOf(dictionary, Bytes.of(text)))
        .containsExactly(0, 0, 1, 0, 1, 2);
    assertThat(textsOf(dictionary.cells())).containsExactly("7", "0", "8");
    assertThat(textsOf(dictionary.distinctCells(new int[] {2, 0, 2, 1}, 3)))
        .containsExactly("7", "8");
  }
}
