package tagjoin.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.data.row.Row;

class CsvTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "bcdefghijk",
          ",",
          ",",
          ";",
          "\"",
          "\"\"",
          "\n",
          "\r",
          "\r\n",
          " ",
          "\t",
          "\016",
          "\\",
          "中",
          "#");

  private static String randomText(Random random, int pieces) {
    return random
        .ints(random.nextInt(pieces), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(joining());
  }

  /** A malformed record is null. */
  private static List<List<String>> read(String text, Dialect dialect) throws IOException {
    CsvReader reader =
        new CsvReader(new ByteArrayInputStream(text.getBytes(UTF_8)), dialect, 1 << 20);
    List<List<String>> records = new ArrayList<>();
    while (reader.next()) {
      records.add(
          reader.width() == CsvReader.MALFORMED
              ? null
              : new Row().view(reader.fields(), 0).values());
    }
    return records;
  }

  private static List<List<String>> readWithLibrary(String text, CSVFormat format)
      throws IOException {
    return CSVParser.parse(text, format).getRecords().stream()
        .map(record -> record.toList())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"',',", "'\016',", "';',", "',;',", "',',^"})
  void readsWhatCommonsCsvReadsAndFlagsWhatItRefuses(String delimiter, String escape)
      throws IOException {
    Random random = new Random(1);
    Dialect dialect = new Dialect(delimiter, false, "\"", escape);
    CSVFormat format = CSVFormat.RFC4180.builder().setDelimiter(delimiter).get();
    int valid = 0;
    for (int round = 0; round < 6000; round++) {
      String text = randomText(random, 14) + "z\n";

      List<List<String>> wanted;
      try {
        wanted = readWithLibrary(text, format);
      } catch (UncheckedIOException malformed) {
        assertThat(isFlagged(text, dialect)).as(text).isTrue();
        continue;
      }
      valid++;
      assertThat(read(text, dialect)).as(text).isEqualTo(wanted);
    }
    assertThat(valid).isGreaterThan(3000);
  }

  private static boolean isFlagged(String text, Dialect dialect) throws IOException {
    try {
      return read(text, dialect).contains(null);
    } catch (CsvFault quoteNeverCloses) {
      return true;
    }
  }

  @ParameterizedTest
  @ValueSource(chars = {',', '\t', ' '})
  void writesWhatCommonsCsvAndOurReaderReadBack(char delimiter) throws IOException {
    Random random = new Random(2);
    List<List<String>> rows =
        Stream.generate(() -> Stream.generate(() -> randomText(random, 4)).limit(3).toList())
            .limit(30_000)
            .toList();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (CsvWriter writer = new CsvWriter(out, delimiter, "")) {
      for (List<String> row : rows) {
        List<String> values =
            row.stream()
                .map(value -> value.isEmpty() && random.nextBoolean() ? null : value)
                .toList();
        int seam = random.nextInt(values.size() + 2);
        if (seam > values.size()) {
          writer.accept(Row.of(values));
        } else {
          writer.accept(
              Row.of(values.subList(0, seam)), Row.of(values.subList(seam, values.size())));
        }
      }
    }

    assertThat(
            readWithLibrary(
                out.toString(UTF_8), CSVFormat.RFC4180.builder().setDelimiter(delimiter).get()))
        .isEqualTo(rows);
    assertThat(read(out.toString(UTF_8), Dialect.of(delimiter))).isEqualTo(rows);
    CsvReader reader =
        new CsvReader(new ByteArrayInputStream(out.toByteArray()), Dialect.of(delimiter), 1 << 20);
    while (reader.next()) {
      assertThat(reader.isBlank()).as("no row is written as a blank line").isFalse();
    }
  }

  @Test
  void quotesOnlyWhereNeededAndKeepsNullApartFromItsText() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (CsvWriter writer = new CsvWriter(out, ',', "NULL")) {
      writer.accept(Row.of(Arrays.asList(null, "NULL", "", " a\t", "#", "5\" pipe")));
    }

    assertThat(out.toString(UTF_8)).isEqualTo("NULL,\"NULL\",\"\", a\t,#,\"5\"\" pipe\"\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"", "a,", "abcdefghijk\n"})
  void longQuotedValueGoesOutInPiecesAndReadsBack(String piece) throws IOException {
    List<String> row = List.of("k", piece.repeat(3_000_000 / piece.length()), "z");
    List<Integer> pieces = new ArrayList<>();
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int start, int length) {
            pieces.add(length);
            super.write(bytes, start, length);
          }
        };
    try (CsvWriter writer = new CsvWriter(out, ',', "")) {
      writer.accept(Row.of(row));
    }

    assertThat(pieces).allMatch(length -> length < 1_100_000);
    assertThat(readWithLibrary(out.toString(UTF_8), CSVFormat.RFC4180).equals(List.of(row)))
        .isTrue();
  }

  @Test
  void spaceAfterAPaddedSeparatorIsOptionalAndOnlyOneIsDropped() throws IOException {
    assertThat(read("1, \"a, b\",c,  d, \n", new Dialect(",", true, "\"", null)))
        .containsExactly(List.of("1", "a, b", "c", " d", ""));
  }

  @Test
  void faultsGiveTheLineOfTheQuoteOrTheByte() {
    assertFault(
        "a\r\n\"x\ny\",\"open\nb\n".getBytes(UTF_8), 100, CsvFault.Kind.QUOTE_NEVER_CLOSES, 2);
    assertFault(
        ("a\n\"" + "b\n".repeat(99)).getBytes(UTF_8), 100, CsvFault.Kind.QUOTE_OPEN_PAST_LIMIT, 1);
    assertFault(
        ("a\n" + "b".repeat(101) + "\nc\nd\n").getBytes(UTF_8),
        100,
        CsvFault.Kind.RECORD_PAST_LIMIT,
        1);
    assertFault(
        ("a\n".repeat(3000) + "\"\nü\"\n").getBytes(StandardCharsets.ISO_8859_1),
        100,
        CsvFault.Kind.NOT_UTF8,
        3001);
  }

  private static void assertFault(byte[] bytes, int limit, CsvFault.Kind kind, long line) {
    CsvReader reader = new CsvReader(new ByteArrayInputStream(bytes), Dialect.of(','), limit);
    assertThatThrownBy(
            () -> {
              while (reader.next()) {
                assertThat(reader.line()).isLessThanOrEqualTo(line);
              }
            })
        .isInstanceOfSatisfying(
            CsvFault.class,
            fault -> assertThat(List.of(fault.kind(), fault.line())).containsExactly(kind, line));
  }

  private static List<List<String>> readEscaped(String text, String escape) throws IOException {
    return read(text, Dialect.of(',').withEscape(escape));
  }

  @Test
  void sparksBackslashEscapesOnlyAQuoteOrItselfAndOnlyInQuotes() throws IOException {
    assertThat(readEscaped("CORP\\tom,\"a\\\"b\\\\\",\"C:\\new\",end\\\nx,\"\"", "\\"))
        .containsExactly(List.of("CORP\\tom", "a\"b\\", "C:\\new", "end\\"), List.of("x", ""));
  }

  @Test
  void mysqlsBackslashEscapesAnythingAndTellsNullFromItsText() throws IOException {
    assertThat(readEscaped("a\\tb\\0\\Z,c\\,d\\\ne,\\N,\\\\N,\\é\n", "mysql"))
        .containsExactly(List.of("a\tb\0\u001a", "c,d\ne", "", "\\N", "é"));
  }

  @Test
  void anotherEscapeGuardsPunctuationAndDecodesNothing() throws IOException {
    assertThat(readEscaped("a^,b,^^,x^t\n", "^")).containsExactly(List.of("a,b", "^", "x^t"));
    assertThat(read("a^§b§^£\n", new Dialect("§", false, "\"", "^")))
        .containsExactly(List.of("a§b", "^£"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\", "mysql"})
  void escapedValuesReadBack(String escape) throws IOException {
    Random random = new Random(4);
    List<List<String>> rows =
        Stream.generate(() -> Stream.generate(() -> randomText(random, 5)).limit(3).toList())
            .limit(20_000)
            .toList();
    UnaryOperator<String> written =
        value ->
            escape.equals("mysql")
                ? value.replaceAll("[\\\\,\"\n]", "\\\\$0").replace("\r", "\\r")
                : value.matches("(?s).*[,\"\r\n].*")
                    ? "\"" + value.replaceAll("[\\\\\"]", "\\\\$0") + "\""
                    : value;

    assertThat(
            readEscaped(
                rows.stream()
                    .map(row -> row.stream().map(written).collect(joining(",", "", "\n")))
                    .collect(joining()),
                escape))
        .isEqualTo(rows);
  }
}
