package tagjoin.data.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.data.bytes.Bytes;

/**
 * The readers of the commonest spellings agree with the general parsers, or leave a text to them.
 */
class CommonSpellingsTest {
  private static final String CHARACTERS = "01234567890123456789-+.,:/ TZé";
  private final Random random = new Random(1);

  private String mistyped(String sample) {
    StringBuilder text = new StringBuilder(sample);
    for (int edit = random.nextInt(3); edit > 0; edit--) {
      int at = random.nextInt(text.length());
      text.replace(
          at,
          at + (random.nextInt(6) == 0 ? random.nextInt(4) : 1),
          "" + CHARACTERS.charAt(random.nextInt(CHARACTERS.length())));
    }
    return text.toString();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-02-29",
        "1900-02-28 23:59:59",
        "2026-12-31T00:00:00.25Z",
        "0001-01-01T10:20:30-03:30",
        "2026-10-30 10:20:30.123456789+14:00"
      })
  void isoMoments(String sample) {
    int read = 0;
    for (int round = 0; round < 10_000; round++) {
      String text = mistyped(sample);
      Bytes bytes = Bytes.of(text + " ");
      Moment quick = new Moment();
      Moment general = new Moment();
      if (IsoMoments.read(bytes.array(), 0, bytes.length() - 1, quick)) {
        read++;
        // The space at its end leaves the text to the general parser.
        assertThat(new MomentParser(null).parse(bytes.array(), 0, bytes.length(), general))
            .as(text)
            .isTrue();
        assertThat(quick.toDateTime()).as(text).isEqualTo(general.toDateTime());
      }
    }

    assertThat(read).isGreaterThan(3000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-922337203685477580 | 0 | .",
        "-999.90 | 2 | .",
        "0,125 | 3 | ,",
        "123456789.5 | 9 | ."
      })
  void shortDecimals(String sample, int scale, char mark) {
    int read = 0;
    for (int round = 0; round < 10_000; round++) {
      String text = mistyped(sample);
      Bytes bytes = Bytes.of(text);
      long quick = ShortDecimals.unscaled(bytes.array(), 0, bytes.length(), scale, mark);
      if (quick != ShortDecimals.NONE) {
        read++;
        assertThat(new Decimal().set(quick, scale))
            .as(text)
            .hasToString(NumberParser.canonical(text, Notation.ofNumbers(mark, null)));
      }
    }

    assertThat(read).isGreaterThan(3000);
  }
}
