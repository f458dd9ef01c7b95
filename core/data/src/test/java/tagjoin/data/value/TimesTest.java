package tagjoin.data.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.data.text.Notation;
import tagjoin.data.text.TimeZones;
import tagjoin.data.type.ColumnType;

class TimesTest {
  private static final ColumnType TIMESTAMP = ColumnType.parse("timestamp").orElseThrow();

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          2026-07-01 12:00 UTC,                   2026-07-01 12:00:00
          2026-07-01 12:00 GMT,                   2026-07-01 12:00:00
          2026-07-01 12:00 Z,                     2026-07-01 12:00:00
          2026-07-01 12:00 +02:00,                2026-07-01 10:00:00
          2026-07-01 12:00 GMT+02:00,             2026-07-01 10:00:00
          2026-07-01 12:00 Europe/London,         2026-07-01 11:00:00
          2026-07-01 12:00 IST,                   2026-07-01 06:30:00
          2026-07-01 12:00 ET,                    2026-07-01 16:00:00
          2026-01-01 12:00 ET,                    2026-01-01 17:00:00
          2026-11-01 01:30 ET,
          2026-07-01 12:00 BST,
          2026-07-01 12:00 CET,
          2026-07-01 12:00 cet,
          2026-07-01 12:00 EET,
          2026-07-01 12:00 PST,
          2026-07-01 12:00 MST,
          2026-07-01 12:00 WET,
          2026-07-01 12:00 Pacific Standard Time,
          """)
  void zoneIsReadOnlyIfItHasOneMeaning(String written, String utc) {
    Notation notation =
        new Notation("yyyy-MM-dd HH:mm z", null, '.', null)
            .withZones(new TimeZones(null, Map.of("IST", "+05:30", "ET", "America/New_York")));

    assertThat(ValueCodec.canonical(TIMESTAMP.in(notation), written)).isEqualTo(utc);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          2026-07-01 12:00,       2026-07-01 10:00:00
          2026-01-01T12:00:00.5,  2026-01-01 11:00:00.5
          2026-07-01,             2026-06-30 22:00:00
          2026-07-01 12:00Z,      2026-07-01 12:00:00
          2026-10-25 02:30+01:00, 2026-10-25 01:30:00
          2026-10-25 02:30,
          2026-03-29 02:30,
          """)
  void timeWithoutAnOffsetIsOnTheColumnsClock(String written, String utc) {
    assertThat(ValueCodec.canonical(TIMESTAMP.inZone("Europe/Paris"), written)).isEqualTo(utc);
  }

  @Test
  void digitsPastTheMicrosecondMustBeZerosOrBeTruncated() {
    ColumnType truncating = TIMESTAMP.in(Notation.PLAIN.truncatingFraction());

    assertThat(ValueCodec.canonical(TIMESTAMP, "2026-03-01 10:00:00.765432000000"))
        .isEqualTo("2026-03-01 10:00:00.765432");
    assertThat(ValueCodec.canonical(TIMESTAMP, "2026-03-01 10:00:00.7654329")).isNull();
    assertThat(ValueCodec.canonical(truncating, "1969-12-31 23:59:59.999999999999+00:00"))
        .isEqualTo("1969-12-31 23:59:59.999999");
  }

  @ParameterizedTest
  @ValueSource(strings = {"decimal(3,1)", "double"})
  void typographersMinusFitsEveryNumber(String type) {
    ColumnType number = ColumnType.parse(type).orElseThrow();

    assertThat(ValueCodec.canonical(number, "−1.5")).isEqualTo("-1.5");
    assertThat(ValueCodec.canonical(number, "1.5−")).isEqualTo("-1.5");
  }
}
