package tagjoin.validate.diagnose;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyPart;
import tagjoin.data.row.Row;
import tagjoin.data.type.ColumnType;

class NearMissTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ab          | AB          | LETTER_CASE   | ignore-case
          007         | 7.0         | NUMBER_FORMAT | number
          1e3         | 1000        | NUMBER_FORMAT | number
          0           | -0.0        | NUMBER_FORMAT | number
          1,5         | 1.5         | NUMBER_FORMAT |
          1,234       | 1234        | NUMBER_FORMAT |
          2024/1/5    | 5 Jan 2024  | DATE_FORMAT   | date
          20240105    | 2024-01-05  | DATE_FORMAT   | date
          São Paulo   | sao-paulo   | SPELLING      | ignore-accents:ignore-case:ignore-punctuation
          Łódź        | Lodz        | SPELLING      | ignore-accents
          a\u200bb    | ab          | SPELLING      | ignore-punctuation
          012-34      | 01234       | SPELLING      | ignore-punctuation
          'a '        | a           | SPELLING      | text
          1.5         | 15          |               |
          1,5         | 15          |               |
          -7          | 7           |               |
          2024-1-11   | 2024-11-1   |               |
          A007        | A7          | SPELLING      | ignore-leading-zeros
          ab01        | AB1         | SPELLING      | ignore-case:ignore-leading-zeros
          A70         | A7          |               |
          -           | ?           |               |
          a😀         | a😁         |               |
          """)
  void nearMissesHaveTheirReasonAndMeetAtOneReducer(String a, String b, Reason reason, String fix) {
    Difference found = Difference.between(spellings(a), spellings(b));

    assertThat(found).isEqualTo(Difference.between(spellings(b), spellings(a)));
    assertThat(found == null ? null : found.reason() + " " + found.fix())
        .isEqualTo(reason == null ? null : reason + " " + fix);
    if (reason != null) {
      assertThat(new LooseHash(List.of(KeyPart.of(0, ColumnType.STRING))).of(Row.of(List.of(a))))
          .isEqualTo(
              new LooseHash(List.of(KeyPart.of(0, ColumnType.STRING))).of(Row.of(List.of(b))));
    }
  }

  @Test
  void shortcutOnBytesNeverDisagreesWithTheDefinition() {
    List<String> pieces =
        List.of(
            "0", "1", "05", "31", "2024", "2024-", "-", "/", ".", " ", "e", "E", "Jan", "st", "x",
            "中", "年", "月", "日", "é", "T00:00");
    Random random = new Random(1);
    LooseHash loose = new LooseHash(List.of(KeyPart.of(0, ColumnType.STRING)));
    for (int round = 0; round < 300_000; round++) {
      String value =
          random
              .ints(1 + random.nextInt(6), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining());
      Bytes form = new Bytes();
      form.add(LooseHash.loosest(value).getBytes(StandardCharsets.UTF_8));

      assertThat(loose.of(Row.of(List.of(value)))).as(value).isEqualTo(LooseHash.ofForm(form));
    }
  }

  private static Spellings spellings(String value) {
    return Spellings.of(Row.of(List.of(value))).get(0);
  }

  @Test
  void plainKeysAreApartOnlyIfNoSettingBringsThemTogether() {
    List<KeyPart> parts = List.of(KeyPart.of(0, ColumnType.STRING));
    List<String> pieces =
        List.of("0", "0", "1", "a", "A", "e", "-", "2020-01-10", "20200110", "10Jan2020");
    Random random = new Random(1);
    int apart = 0;
    for (int round = 0; round < 30_000; round++) {
      List<Row> keys =
          Stream.generate(
                  () ->
                      random
                          .ints(1 + random.nextInt(3), 0, pieces.size())
                          .mapToObj(pieces::get)
                          .collect(Collectors.joining()))
              .limit(2)
              .map(value -> Row.of(List.of(value)))
              .toList();
      if (new PlainKeys(parts)
          .areAllApart(keys.stream().map(key -> new NearMisses.Key(key, 0, true, true)).toList())) {
        apart++;
        List<Spellings> one = Spellings.of(keys.get(0));
        List<Spellings> other = Spellings.of(keys.get(1));
        assertThat(NearMiss.of(one, other))
            .as("%s", keys.stream().map(Row::values).toList())
            .isNull();
        assertThat(new Agreement(parts).between(one, other)).isNull();
      }
    }

    assertThat(apart).isGreaterThan(3000);
  }
}
