package tagjoin.plan.carry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tagjoin.data.row.Row;

class OpenRowHasherTest {
  private final OpenRowHasher hasher = new OpenRowHasher();

  private long hash(String line, String reason, String id, int amount) {
    return hasher.hash(Row.of(List.of("a.csv", line, reason, "2026-01-01", id, "" + amount)));
  }

  @Test
  void sumNoticesTwoRowsThatSwapAValue() {
    Random random = new Random(1);
    int missed = 0;
    for (int i = 0; i < 100_000; i++) {
      String one = "C" + (100 + random.nextInt(900));
      String other = "C" + (100 + random.nextInt(900));
      int low = 100 + random.nextInt(400);
      int high = 500 + random.nextInt(500);
      missed +=
          hash("2", "absent", one, low) + hash("3", "absent", other, high)
                  == hash("2", "absent", one, high) + hash("3", "absent", other, low)
              ? 1
              : 0;
    }

    assertThat(missed).isZero();
  }

  @Test
  void reasonDoesNotCountButThePlaceDoes() {
    assertThat(hash("2", "absent", "a", 1))
        .isEqualTo(hash("2", "spelling", "a", 1))
        .isNotEqualTo(hash("3", "absent", "a", 1));
  }
}
