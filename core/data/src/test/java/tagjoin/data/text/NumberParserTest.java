package tagjoin.data.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberParserTest {
  @Test
  void plainNumbersAreThoseOfBigDecimal() {
    Random random = new Random(7);
    int numbers = 0;
    for (int round = 0; round < 50_000; round++) {
      String text =
          random
              .ints(1 + random.nextInt(7), 0, 11)
              .mapToObj(at -> "" + "000159..-+e".charAt(at))
              .collect(joining());
      BigDecimal wanted = valueOf(text);
      String found = NumberParser.canonical(text);
      numbers += wanted == null ? 0 : 1;

      assertThat(found == null ? null : valueOf(found)).as(text).isEqualTo(wanted);
      if (wanted != null && Math.abs(wanted.scale()) < Decimal.MOST_ZEROS) {
        assertThat(found).as(text).isEqualTo(wanted.toPlainString());
      }
    }

    assertThat(numbers).isGreaterThan(10_000);
  }

  private static BigDecimal valueOf(String text) {
    try {
      return new BigDecimal(text).stripTrailingZeros();
    } catch (NumberFormatException none) {
      return null;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,234,567.50 | 1234567.5
          12,34,567    | 1234567
          -1,000.      | -1000
          1,5          |
          1,234,56     |
          0,123        |
          1234,567     |
          ,123         |
          1,234e3      |
          1.234,567    |
          """)
  void thousandsMarkCountsOnlyWhereItGroupsDigits(String text, String number) {
    assertThat(NumberParser.canonical(text, Notation.ofNumbers('.', ','))).isEqualTo(number);
  }
}
