package tagjoin.data.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.ValueCodec;

class CurrencyMarksTest {
  private static final ColumnType PLAIN = ColumnType.parse("decimal(9,2)").orElseThrow();
  private static final ColumnType MONEY =
      PLAIN.in(Notation.ofNumbers('.', ',').withCurrency(List.of("$", "US$", "USD", "€", "kr.")));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "$1,500.00|1500.00",
        "-$40|-40.00",
        "$-40|-40.00",
        "- $ 40|-40.00",
        "$40-|-40.00",
        "($67.00)|-67.00",
        "$(67.00)|-67.00",
        "(67.00) USD|-67.00",
        "(67.00 USD)|-67.00",
        "950 USD|950.00",
        "$950 USD|950.00",
        "US$5|5.00",
        "5\u00a0€|5.00",
        "5.5 kr.|5.50",
        "7|7.00"
      })
  void aMarkMayStandOnEitherSideOfTheSign(String written, String value) {
    assertThat(ValueCodec.canonical(MONEY, written)).isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "£5", "5 usd", "$", "$$5", "5$5", "(-5)", "-(5)", "(5", "5)", "-$-5", "()", "5 € €"
      })
  void anythingElseDoesNotFit(String written) {
    assertThat(ValueCodec.canonical(MONEY, written)).isNull();
  }

  @ParameterizedTest
  @CsvSource({"integer,-67", "double,-67.0", "'decimal(4,2)',-67.00"})
  void parenthesesMakeAnyTypedNumberNegative(String type, String value) {
    assertThat(ValueCodec.canonical(ColumnType.parse(type).orElseThrow(), " ( 67 ) "))
        .isEqualTo(value);
    assertThat(ValueCodec.canonical(PLAIN, "$67")).isNull();
  }
}
