package tagjoin.data.value;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.data.type.ColumnType;

class ValueCodecTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          integer      | 007                           | 7
          integer      | 5.0                           | 5
          integer      | 5.5                           |
          integer      | -9223372036854775808          | -9223372036854775808
          integer      | 9223372036854775808           |
          integer      | 1e999999999                   |
          decimal(5,2) | 1.5                           | 1.50
          decimal(5,2) | 1.505                         |
          decimal(5,2) | 1000                          |
          double       | 0.1                           | 0.1
          double       | 0.10000000000000001           | 0.1
          double       | 9007199254740993              |
          double       | 1e400                         |
          double       | 1e-400                        |
          double       | 1d                            |
          boolean      | YES                           | true
          boolean      | maybe                         |
          date         | 2024/2/29                     | 2024-02-29
          date         | 01/02/2024                    |
          timestamp    | 2024-01-31T10:30:00.5+02:00   | 2024-01-31 08:30:00.5
          timestamp    | 1969-12-31 23:59:59.999999    | 1969-12-31 23:59:59.999999
          timestamp    | 2024-01-31 10:30:00.1234567   |
          timestamp    | 2024-01-31                    | 2024-01-31 00:00:00
          """)
  void valueFitsExactlyOrNotAtAll(String type, String text, String stored) {
    assertThat(ValueCodec.canonical(ColumnType.parse(type).orElseThrow(), text)).isEqualTo(stored);
  }
}
