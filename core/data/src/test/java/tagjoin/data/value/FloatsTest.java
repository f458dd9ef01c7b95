package tagjoin.data.value;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.text.Decimal;
import tagjoin.data.type.ColumnType;

class FloatsTest {
  private final Random random = new Random(1);

  /** Short decimals, powers of two and their neighbours are where printing goes wrong. */
  private double anyDouble() {
    double near =
        switch (random.nextInt(4)) {
          case 0 -> Double.longBitsToDouble(random.nextLong());
          case 1 -> Math.scalb(1.0, random.nextInt(140) - 70);
          case 2 -> (random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(24));
          default -> Math.scalb(random.nextDouble(), random.nextInt(100) - 40);
        };
    return random.nextInt(8) == 0 ? Math.nextAfter(near, random.nextInt(2) * near * 2) : near;
  }

  @Test
  void digitsAreThoseOfTheLibraryAndReadBack() {
    ValueCodec doubles = ValueCodec.of(ColumnType.of(ColumnType.Kind.DOUBLE));
    ValueCodec floats = ValueCodec.of(ColumnType.of(ColumnType.Kind.FLOAT));
    int found = 0;
    for (int round = 0; round < 200_000; round++) {
      double value = anyDouble();
      check(doubles, value, NumberOutput.toString(value, true));
      check(floats, (float) value, NumberOutput.toString((float) value, true));
      found += DoubleDigits.findShortest(value, false, new Decimal()) ? 1 : 0;
    }

    assertThat(found).isGreaterThan(80_000);
  }

  private static void check(ValueCodec codec, double value, String wanted) {
    Bytes text = Bytes.of(wanted);
    codec.value().set(Floats.toOrdered(value));
    assertThat(codec.toString()).isEqualTo(wanted);
    codec.value().set(0);
    assertThat(codec.parse(text.array(), 0, text.length())).isTrue();
    assertThat(codec.value().low()).isEqualTo(Floats.toOrdered(value));
  }

  @Test
  void longNumberFitsOnlyIfItsDoubleRoundsOrPrintsToIt() {
    int fitting = 0;
    for (int round = 0; round < 30_000; round++) {
      BigDecimal near =
          new BigDecimal(Math.scalb(1 + random.nextDouble(), random.nextInt(120) - 50))
              .round(new MathContext(14 + random.nextInt(7)));
      BigDecimal written =
          near.add(near.ulp().multiply(BigDecimal.valueOf(random.nextInt(2)))).stripTrailingZeros();
      double value = Double.parseDouble(written.toString());
      String shortest = NumberOutput.toString(value, true);
      boolean fits =
          new BigDecimal(shortest).compareTo(written) == 0
              || new BigDecimal(value)
                      .round(new MathContext(written.precision(), RoundingMode.HALF_EVEN))
                      .compareTo(written)
                  == 0;
      fitting += fits ? 1 : 0;

      assertThat(ValueCodec.canonical(ColumnType.of(ColumnType.Kind.DOUBLE), written.toString()))
          .as("%s", written)
          .isEqualTo(fits ? shortest : null);
    }

    assertThat(fitting).isBetween(15_000, 25_000);
  }
}
