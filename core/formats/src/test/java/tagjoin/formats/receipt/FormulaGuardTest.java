package tagjoin.formats.receipt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.apache.commons.lang3.RandomStringUtils;
import org.junit.jupiter.api.Test;
import tagjoin.data.row.Row;

class FormulaGuardTest {
  @Test
  void formulasGetAnApostropheAndNumbersDoNot() {
    Row row =
        Row.of(
            Arrays.asList(
                "=1+1",
                "-7.5",
                "+1e3",
                "-1+2",
                "@a",
                " =x",
                "\tx",
                null,
                "a=b",
                "+",
                "-1.625,50",
                "+49 1",
                "a;=b"));

    assertThat(FormulaGuard.changeEach(row, FormulaGuard::add).values())
        .containsExactly(
            "'=1+1",
            "-7.5",
            "+1e3",
            "'-1+2",
            "'@a",
            "' =x",
            "'\tx",
            "",
            "a=b",
            "'+",
            "-1.625,50",
            "'+49 1",
            "a;'=b");
  }

  @Test
  void removingGivesBackAnyValue() {
    Random random = new Random(1);
    for (int i = 0; i < 50_000; i++) {
      String value =
          RandomStringUtils.random(
              random.nextInt(7), 0, 0, false, false, "'';=-+1, \t\"a".toCharArray(), random);

      assertThat(FormulaGuard.remove(FormulaGuard.add(value))).isEqualTo(value);
    }
  }

  @Test
  void numberThatAnEarlierReleaseGuardedComesBack() {
    assertThat(FormulaGuard.remove("'-625,50")).isEqualTo("-625,50");
  }
}
