package tagjoin.data.key;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.data.row.Row;
import tagjoin.data.text.Ignore;
import tagjoin.data.text.Notation;

class ChainTest {
  private static KeyNormalizer form(String how, String prefix) {
    return new KeyNormalizer(
        KeyPart.ofText(0, How.parse(how).orElseThrow(), Notation.PLAIN).withPrefix(prefix));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ignore-accents                          |       | Łódź-Øst      | Lodz-Ost
          ignore-case:ignore-accents              |       | İÇ ß          | ic ss
          ignore-punctuation                      |       | ="Ａ-１ é" ™  | A1é
          ignore-punctuation                      |       | हिन्दी!        | हिन्दी
          ignore-punctuation                      |       | 10² ｶﾞ        | 10²ガ
          ignore-punctuation                      |       | ---           | ''
          ignore-leading-zeros                    |       | 007-a00-100.05 | 7-a0-100.5
          ignore-leading-zeros:ignore-punctuation |       | 0-01-01       | 101
          text                                    | SKU-  | ' SKU- 1'     | 1
          text                                    | SKU-  | sku-1         | sku-1
          text                                    | SKU-  | SKU-          | ''
          text                                    | 'No ' | North         | North
          ignore-case:ignore-leading-zeros        | SKU-  | sku-007       | 7
          number                                  | #     | #7.0          | 7
          exact                                   | a     | 'aa '         | 'a '
          """)
  void linksApplyInOneOrderHoweverTheyAreWritten(
      String how, String prefix, String value, String wanted) {
    assertThat(form(how, prefix).canonical(value)).isEqualTo(wanted);
  }

  @Test
  void shortcutOnBytesNeverDisagreesWithTheDefinition() {
    List<String> pieces = List.of("0", "1", "a", "B", "-", " ", "é", "\u0001", "\u007f");
    Random random = new Random(1);
    for (int round = 0; round < 50_000; round++) {
      How how =
          How.ignoring(
              Arrays.stream(Ignore.values())
                  .filter(link -> random.nextBoolean())
                  .toArray(Ignore[]::new));
      KeyNormalizer form = form(how.toString(), null);
      String value =
          random
              .ints(1 + random.nextInt(4), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      Row row = Row.of(List.of(value));

      if (form.isCanonical(row.bytes(), 0, row.end() - 1)) {
        assertThat(form.canonical(value)).as("%s", how).isEqualTo(value);
      }
    }
  }
}
