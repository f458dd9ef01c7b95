package tagjoin.validate.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.common.json.Json;
import tagjoin.data.key.KeyPart;
import tagjoin.data.row.Row;
import tagjoin.data.text.Decimal;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.plan.compare.CellNormalizer;
import tagjoin.plan.compare.ComparedColumn;
import tagjoin.spec.Side;

class ExactSumTest {
  @Test
  void sumOfNumbersOfAnyLengthIsExactAndSurvivesATasksSummary() {
    Random random = new Random(1);
    ExactSum sum = new ExactSum();
    BigDecimal wanted = BigDecimal.ZERO;
    for (int i = 0; i < 20_000; i++) {
      // So many long positive ones overflow a long.
      BigDecimal term =
          i % 2 == 0
              ? new BigDecimal("999999999999999999")
              : new BigDecimal(new BigInteger(random.nextInt(90), random), random.nextInt(70) - 10)
                  .multiply(BigDecimal.valueOf(random.nextInt(3) - 1));
      assertThat(sum.add(numberIn(term.toString()))).isTrue();
      wanted = wanted.add(term);
    }

    assertThat(Json.read(Json.write(sum), ExactSum.class).value()).isEqualByComparingTo(wanted);
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = {"NaN", "-Infinity", "1e999999999"})
  void whatNoSumCanHoldIsLeftOut(String form) {
    ExactSum sum = new ExactSum();

    assertThat(sum.add(numberIn(form))).isFalse();
    assertThat(sum.value()).isZero();
  }

  /** The number that a compared cell gives. */
  private static Decimal numberIn(String cell) {
    ColumnType type = ColumnType.of(ColumnType.Kind.ANY_NUMBER);
    KeyPart part = KeyPart.of(0, type);
    CellNormalizer cells =
        new CellNormalizer(
            List.of(new ComparedColumn("n", part, part, null, true)),
            Side.LEFT,
            List.of(new Column("n", type)));
    cells.normalize(Row.of(Collections.singletonList(cell)));
    return cells.number(0);
  }
}
