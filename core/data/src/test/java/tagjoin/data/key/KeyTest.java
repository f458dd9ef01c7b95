package tagjoin.data.key;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.data.text.DatePattern;
import tagjoin.data.text.Dates;
import tagjoin.data.text.IsoMoments;
import tagjoin.data.text.Notation;
import tagjoin.data.text.Texts;
import tagjoin.data.type.ColumnType;

class KeyTest {
  private static String key(How how, Notation notation, String value) {
    KeyReader reader = new KeyReader(List.of(KeyPart.ofText(1, how, notation)), 2);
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
          TEXT        | '\u200b1\u001a\ufeff'  | 1
          TEXT        | '\u200e'               | NULL
          TEXT        | a\u200bb               | a\u200bb
          EXACT       | 1\u200b                | 1\u200b
          TEXT        |                        | NULL
          EXACT       | ' a '                  | ' a '
          ignore-case | ' Straße'              | strasse
          ignore-case | ΟΔΟΣ                   | οδοσ
          ignore-case | οδος                   | οδοσ
          ignore-case | Kır                    | kır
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
          DATE        | 2024年1月31日          | 2024-01-31
          DATE        | 2024 Jan 31            | 2024-01-31
          DATE        | 1st May, 2024          | 2024-05-01
          DATE        | 2024-01/31             | UNREADABLE
          DATE        | 31 Jun 2024            | UNREADABLE
          DATE        | 31 Foo 2024            | UNREADABLE
          DATE        | Sept. 3rd, 2024        | 2024-09-03
          DATE        | 2024-01-31 00:00:00    | 2024-01-31
          DATE        | 2024-01-31 10:00:00    | UNREADABLE
          DATE        | 2023-02-29             | UNREADABLE
          DATE        | 2024-13-01             | UNREADABLE
          DATE        | 01/02/2024             | UNREADABLE
          DATE        | 31/01/2024             | UNREADABLE
          DATE        | 31-Jan-24              | UNREADABLE
          """)
  void equalKeysGetOneForm(String how, String value, String form) {
    assertThat(key(How.parse(how).orElseThrow(), Notation.PLAIN, value)).isEqualTo(form);
  }

  @Test
  void declaredNotationIsTheOnlyOneRead() {
    Notation german = Notation.ofNumbers(',', '.');
    Notation dayFirst = new Notation("dd/MM/yyyy", null, '.', null);

    assertThat(
            Stream.of("1.234,50", "1234,5", "1.5", "1.234.567")
                .map(text -> key(How.NUMBER, german, text)))
        .containsExactly("1234.5", "1234.5", "UNREADABLE", "1234567");
    assertThat(key(How.NUMBER, Notation.ofNumbers(',', ' '), "1\u202f234,5")).isEqualTo("1234.5");
    assertThat(
            Stream.of("01/02/2024", "1/2/2024", "2024-02-01", "30/02/2024")
                .map(text -> key(How.DATE, dayFirst, text)))
        .containsExactly("2024-02-01", "2024-02-01", "UNREADABLE", "UNREADABLE");
    assertThat(List.of("dd/mm/yyyy", "DD/MM/yyyy", "dd/MM/YYYY", "MM/yyyy", "dd{"))
        .noneMatch(DatePattern::isValid);
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "exact", "number", "date"})
  void shortcutOnBytesNeverDisagreesWithTheRuleOnText(String how) {
    KeyNormalizer form =
        new KeyNormalizer(KeyPart.ofText(0, How.parse(how).orElseThrow(), Notation.PLAIN));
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

  @ParameterizedTest
  @ValueSource(chars = {'.', ','})
  void shortcutForDecimalsTakesOnlyWhatTheParserWouldLeaveAsItIs(char mark) {
    ColumnType type =
        new ColumnType(ColumnType.Kind.DECIMAL, 12, 4)
            .in(Notation.ofNumbers(mark, mark == '.' ? ',' : '.'));
    KeyNormalizer form = new KeyNormalizer(KeyPart.of(0, type));
    Random random = new Random(1);
    int withAFraction = 0;
    for (int round = 0; round < 20_000; round++) {
      String value =
          random
              .ints(1 + random.nextInt(6), 0, 8)
              .mapToObj(i -> "0159-.,e".substring(i, i + 1))
              .collect(joining());
      Row row = Row.of(List.of(value));
      if (form.isCanonical(row.bytes(), row.start(), row.end() - 1)) {
        withAFraction += value.contains(".") ? 1 : 0;
        assertThat(form.canonical(value)).isEqualTo(value);
      }
    }
    assertThat(withAFraction > 0).isEqualTo(mark == '.');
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
      KeyReader reader = new KeyReader(List.of(KeyPart.ofText(0, How.TEXT, Notation.PLAIN)), 1);
      // A poor hash makes different keys collide, so that their bytes must be compared.
      KeyBatches.hashing(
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

  @Test
  void shortYearCountsFromTheFirstYearAndIsNeverTheYear80() {
    Notation oracle = new Notation("dd-MMM-yy", 1950, '.', null);

    assertThat(
            Stream.of("17-DEC-80", "1-jan-50", "31-Dec-49", "17-DEC-1980")
                .map(text -> key(How.DATE, oracle, text)))
        .containsExactly("1980-12-17", "1950-01-01", "2049-12-31", "UNREADABLE");
    assertThat(key(How.DATE, new Notation("yyMMdd", 1900, '.', null), "801217"))
        .isEqualTo("1980-12-17");
    assertThat(key(How.DATE, new Notation("d/M/y", null, '.', null), "17/12/80"))
        .isEqualTo("UNREADABLE");
    assertThat(List.of("dd/MM/yyyy", "'yy' yyyy-MM-dd")).noneMatch(DatePattern::hasShortYear);
  }

  @Test
  void longRunOfMarksIsNormalisedInPiecesAndOrdinaryTextAsAWhole() {
    String marks = "\u0301\u0323".repeat(16);
    String text = "Vie\u0323\u0302t ".repeat(500) + "a" + marks;

    assertThat(Texts.tidy(text)).isEqualTo(Normalizer.normalize(text, Normalizer.Form.NFC));
    assertThat(Texts.tidy("x" + marks.repeat(3)))
        .isEqualTo("x" + ("\u0323".repeat(16) + "\u0301".repeat(16)).repeat(3));
  }

  @Test
  void isoDateShortcutTakesExactlyTheDaysThatTheCalendarHas() {
    for (int year : new int[] {1, 1900, 2000, 2024, 2026, 9999}) {
      for (int monthAndDay = 0; monthAndDay < 1400; monthAndDay++) {
        String text =
            String.format(
                Locale.ROOT, "%04d-%02d-%02d", year, monthAndDay / 100, monthAndDay % 100);
        assertThat(IsoMoments.isADate(Row.of(List.of(text)).bytes(), 0, text.length()))
            .as(text)
            .isEqualTo(Dates.read(text) != null);
      }
    }
  }
}
