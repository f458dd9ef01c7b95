package tagjoin.validate.reason;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.core.job.How;
import tagjoin.core.row.Row;

class NearMissTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ab          | AB          | LETTER_CASE   | IGNORE_CASE
          007         | 7.0         | NUMBER_FORMAT | NUMBER
          1e3         | 1000        | NUMBER_FORMAT | NUMBER
          0           | -0.0        | NUMBER_FORMAT | NUMBER
          1,5         | 1.5         | NUMBER_FORMAT |
          1,234       | 1234        | NUMBER_FORMAT |
          2024/1/5    | 5 Jan 2024  | DATE_FORMAT   | DATE
          20240105    | 2024-01-05  | DATE_FORMAT   | DATE
          São Paulo   | sao-paulo   | SPELLING      |
          Łódź        | Lodz        | SPELLING      |
          a\u200bb    | ab          | SPELLING      |
          012-34      | 01234       | SPELLING      |
          'a '        | a           | SPELLING      | TEXT
          1.5         | 15          |               |
          1,5         | 15          |               |
          -7          | 7           |               |
          2024-1-11   | 2024-11-1   |               |
          A007        | A7          |               |
          -           | ?           |               |
          a😀         | a😁         |               |
          """)
  void nearMissesHaveTheirReasonAndMeetAtOneReducer(String a, String b, Reason reason, How cure) {
    assertThat(Difference.between(spellings(a), spellings(b)))
        .isEqualTo(Difference.between(spellings(b), spellings(a)))
        .isEqualTo(reason == null ? null : new Difference(reason, cure));
    if (reason != null) {
      assertThat(new LooseHash().of(Row.of(List.of(a))))
          .isEqualTo(new LooseHash().of(Row.of(List.of(b))));
    }
  }

  @Test
  void shortcutOnBytesNeverDisagreesWithTheDefinition() {
    List<String> pieces =
        List.of(
            "0", "1", "05", "31", "2024", "2024-", "-", "/", ".", " ", "e", "E", "Jan", "st", "x",
            "中", "年", "月", "日", "é", "T00:00");
    Random random = new Random(1);
    LooseHash loose = new LooseHash();
    for (int round = 0; round < 300_000; round++) {
      String value =
          random
              .ints(1 + random.nextInt(6), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining());
      Row form =
          Row.of(
              Collections.singletonList(
                  LooseHash.loosest(value).isEmpty() ? null : LooseHash.loosest(value)));

      assertThat(loose.of(Row.of(List.of(value))))
          .as(value)
          .isEqualTo(LooseHash.withoutOuterZeros(form.bytes(), form.start(), form.end() - 1));
    }
  }

  private static Spellings spellings(String value) {
    return Spellings.of(Row.of(List.of(value))).get(0);
  }
}
