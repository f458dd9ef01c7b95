package tagjoin.core.key;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tagjoin.core.job.How;
import tagjoin.core.job.Notation;
import tagjoin.core.row.Block;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Row;

class KeyTest {
  private static String key(How how, Notation notation, String value) {
    KeyReader reader = new KeyReader(List.of(new KeyPart(1, how, notation, null)), 2);
    KeyReader.Status status = reader.read(Row.of(Arrays.asList("other", value)));
    return status == KeyReader.Status.PRESENT ? reader.key().values().get(0) : status.name();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TEXT        | ' 1\u00a0'             | 1
          TEXT        | e\u0301                | é
          TEXT        | '\u3000北京'           | 北京
          TEXT        | '  '                   | NULL
          TEXT        |                        | NULL
          EXACT       | ' a '                  | ' a '
          IGNORE_CASE | ' Straße'              | strasse
          IGNORE_CASE | ΟΔΟΣ                   | οδοσ
          IGNORE_CASE | οδος                   | οδοσ
          IGNORE_CASE | Kır                    | kır
          NUMBER      | 05.50                  | 5.5
          NUMBER      | -0.0                   | 0
          NUMBER      | +1.2e3                 | 1200
          NUMBER      | .5                     | 0.5
          NUMBER      | 9007199254740993       | 9007199254740993
          NUMBER      | 10e999999998           | 1e999999999
          NUMBER      | 1,000                  | UNREADABLE
          NUMBER      | .                      | UNREADABLE
          NUMBER      | NaN                    | UNREADABLE
          DATE        | 1981-2-20              | 1981-02-20
          DATE        | 2024/02/29             | 2024-02-29
          DATE        | 20240131               | 2024-01-31
          DATE        | 31-JAN-2024            | 2024-01-31
          DATE        | Sept. 3rd, 2024        | 2024-09-03
          DATE        | 2024-01-31 00:00:00    | 2024-01-31
          DATE        | 2024-01-31 10:00:00    | UNREADABLE
          DATE        | 2023-02-29             | UNREADABLE
          DATE        | 2024-13-01             | UNREADABLE
          DATE        | 01/02/2024             | UNREADABLE
          DATE        | 31/01/2024             | UNREADABLE
          DATE        | 31-Jan-24              | UNREADABLE
          """)
  void equalKeysGetOneForm(How how, String value, String form) {
    assertThat(key(how, Notation.PLAIN, value)).isEqualTo(form);
  }

  @Test
  void declaredNotationIsTheOnlyOneRead() {
    Notation german = new Notation(null, ',', '.');
    Notation dayFirst = new Notation("dd/MM/yyyy", '.', null);

    assertThat(
            Stream.of("1.234,50", "1234,5", "1.5", "1.234.567")
                .map(text -> key(How.NUMBER, german, text)))
        .containsExactly("1234.5", "1234.5", "UNREADABLE", "1234567");
    assertThat(key(How.NUMBER, new Notation(null, ',', ' '), "1\u202f234,5")).isEqualTo("1234.5");
    assertThat(
            Stream.of("01/02/2024", "1/2/2024", "2024-02-01", "30/02/2024")
                .map(text -> key(How.DATE, dayFirst, text)))
        .containsExactly("2024-02-01", "2024-02-01", "UNREADABLE", "UNREADABLE");
    assertThat(List.of("dd/mm/yyyy", "DD/MM/yyyy", "dd/MM/YYYY", "MM/yyyy", "dd{"))
        .noneMatch(Dates::isPattern);
  }

  @ParameterizedTest
  @EnumSource(How.class)
  void shortcutOnBytesNeverDisagreesWithTheRuleOnText(How how) {
    KeyForm form = new KeyForm(new KeyPart(0, how, Notation.PLAIN, null));
    List<String> pieces =
        List.of(
            "0",
            "1",
            "29",
            "2023-02-",
            "2024-1",
            "-",
            ".",
            "a",
            "Z",
            " ",
            "\t",
            "\u00a0",
            "é",
            "\u0301",
            "中",
            "\u212b",
            "ŉ");
    Random random = new Random(1);
    int shortcuts = 0;
    for (int round = 0; round < 50_000; round++) {
      String value =
          random
              .ints(1 + random.nextInt(3), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining());
      Row row = Row.of(List.of(value));
      if (form.isCanonical(row.bytes(), row.start(), row.end() - 1)
          && !value.replace('\u00a0', ' ').isBlank()) {
        shortcuts++;
        assertThat(form.canonical(value)).isEqualTo(value);
      }
    }
    assertThat(shortcuts).isPositive();
  }

  @Test
  void tableAgreesWithAHashMapAcrossGrowthAndClearing() throws IOException {
    Random random = new Random(2);
    KeyTable table = new KeyTable(1);
    for (int keys : new int[] {3, 5000, 0, 40}) {
      Map<String, Long> model = new HashMap<>();
      Bytes block = new Bytes();
      for (int i = 0; i < 4 * keys; i++) {
        int n = random.nextInt(keys);
        String key = "k".repeat(n % 20) + n + "k".repeat(n % 7);
        model.merge(key, 1L, Long::sum);
        Block.add(block, Row.of(List.of(" " + key)));
      }
      KeyReader reader = new KeyReader(List.of(new KeyPart(0, How.TEXT, Notation.PLAIN, null)), 1);
      // A poor hash makes different keys collide, so that their bytes must be compared.
      new KeyBatches(
              reader,
              table,
              (row, status, key, hash) -> table.increase(table.add(key, hash & 0x3FF), 0, 1))
          .accept(block);

      Map<String, Long> found = new HashMap<>();
      IntStream.range(0, table.size())
          .map(table::entry)
          .forEach(
              entry -> found.put(table.key(entry, new Row()).values().get(0), table.get(entry, 0)));
      assertThat(found).isEqualTo(model);
      table.clear();
    }
  }
}
