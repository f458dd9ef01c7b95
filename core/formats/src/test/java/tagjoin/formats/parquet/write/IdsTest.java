package tagjoin.formats.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tagjoin.data.row.Row;
import tagjoin.formats.parquet.page.FixedWidth;

class IdsTest {
  private final Random random = new Random(1);

  @Test
  void stringsThatDifferInAnyOneByteGetTheirOwnIds() {
    TextIds ids = new TextIds();
    Map<String, Integer> known = new HashMap<>();
    for (int round = 0; round < 50_000; round++) {
      char[] text = "\0".repeat(random.nextInt(70)).toCharArray();
      if (text.length > 0 && random.nextInt(10) > 0) {
        text[random.nextInt(text.length)] = (char) random.nextInt(3);
      }
      Row row = Row.of(List.of("x" + new String(text) + round));
      assertThat(ids.idOf(row.bytes(), 1, text.length))
          .isEqualTo(known.computeIfAbsent(new String(text), unseen -> known.size()));
    }
  }

  @Test
  void numbersGetIdsInTheOrderInWhichTheyFirstCome() {
    ValueIds ids = new ValueIds(new FixedWidth(FixedWidth.Layout.UUID, 16));
    Map<List<Long>, Integer> known = new HashMap<>();
    for (int round = 0; round < 50_000; round++) {
      long value = (long) (random.nextInt(200) - 100) << random.nextInt(64);
      long high = random.nextInt(3);
      assertThat(ids.idOf(high, value))
          .isEqualTo(known.computeIfAbsent(List.of(high, value), unseen -> known.size()));
    }
  }
}
