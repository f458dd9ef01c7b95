package tagjoin.ingest;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FixedWidthTest {
  private static final String WIDTHS = "path: t, widths: {k: 3, name: 8, amount: 7}";
  private static final String TYPED =
      WIDTHS + ", types: {amount: {type: 'decimal(7,2)', implied_decimals: 2}}";

  @TempDir Path folder;

  private Table ingest(String content, String settings) throws IOException {
    Files.writeString(folder.resolve("t"), content);
    return Table.ingest(folder, settings);
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,LF", "UTF-8,CRLF", "windows-1252,CRLF", "UTF-16LE,LF", "IBM037,LF"})
  void widthsCountCharactersInAnyEncoding(String encoding, String lineEnd) throws IOException {
    String content =
        "1  Ann Ash 0001050\n2     Zoë      25-\n3          \n"
            .replace("\n", lineEnd.equals("LF") ? "\n" : "\r\n");
    Files.writeString(folder.resolve("t"), content, Charset.forName(encoding));
    assertThat(Table.ingest(folder, TYPED + ", encoding: " + encoding).rows())
        .containsExactly("1: 1|Ann Ash|10.50", "2: 2|Zoë|-0.25", "3: 3||");
  }

  @Test
  void manyTasksCutRandomLinesAsSubstringsDoAndKnowTheirNumbers() throws IOException {
    Random random = new Random(33);
    int[] widths = {1, 8, 9, 25, 3};
    List<String> letters = List.of(" ", " ", " ", " ", "a", "7", ",", "\"", "é", "中", "😀");
    StringBuilder file = new StringBuilder("HDR\n");
    List<String> expected = new ArrayList<>();
    for (int line = 2; line < 2000; line++) {
      int kinds = random.nextBoolean() ? 8 : letters.size();
      List<String> values = new ArrayList<>(List.of("x"));
      for (int column = 1; column < widths.length; column++) {
        String text =
            random
                .ints(random.nextInt(widths[column] + 1), 0, kinds)
                .mapToObj(letters::get)
                .collect(joining());
        String padding = " ".repeat(widths[column] - text.codePointCount(0, text.length()));
        values.add(random.nextBoolean() ? text + padding : padding + text);
      }
      String whole = String.join("", values);
      file.append(random.nextBoolean() ? whole : whole.stripTrailing()).append('\n');
      expected.add(line + ": " + values.stream().map(String::strip).collect(joining("|")));
    }
    Files.writeString(folder.resolve("t"), file + "TRL1998\n");

    Table table =
        Table.ingest(
            folder,
            "path: t, widths: {k: 1, b: 8, c: 9, d: 25, e: 3}, skip_lines: 1, footer:"
                + " ['TRL{rows}']",
            Table.splitsOf(10_000));
    assertThat(table.tasks()).isGreaterThan(3);
    assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(table.blocked()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'2  Zoë      0000025'|too_long",
        "'2  Zoë     0000025 '|too_long",
        "'2  Zoë     00000'|too_short",
        "'2  Zoë       '|too_short",
        "'2  Zoë     0000.25'|wrong_type",
        "'2  Zoë     000025}'|wrong_type"
      })
  void lineThatDoesNotFitIsRejectedAsItWasWritten(String line, String reason) throws IOException {
    Table table = ingest("1  Ann Ash 0001050\n" + line + "\n3  Bo      0000000\n", TYPED);
    assertThat(table.rows()).containsExactly("1: 1|Ann Ash|10.50", "3: 3|Bo|0.00");
    assertThat(table.rejected()).containsExactly("2: " + reason + "|" + line);
  }

  @Test
  void fileThatEndsInsideATextIsCutOffIfItsOtherLinesArePadded() throws IOException {
    assertThat(ingest("1  Ann Ash 0001050\n2  Zoë     000", WIDTHS).rejected())
        .containsExactly("2: too_short|2  Zoë     000");
    assertThat(ingest("1  Ann Ash\n2  Zoë", WIDTHS).values())
        .containsExactly("1|Ann Ash|", "2|Zoë|");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "TRL000002000001075|''",
        "TRL     2    10.75|''",
        "TRL000003000001075|counts 3 rows",
        "TRL000002000001076|gives 10.76 as the sum"
      })
  void trailersFiguresMayHaveWidthsAndImpliedDecimals(String trailer, String fault)
      throws IOException {
    String blocked =
        ingest(
                "1  Ann Ash 0001050\n2  Zoë     0000025\n" + trailer,
                TYPED + ", footer: ['TRL{rows:6}{sum:9 amount}']")
            .blocked();
    assertThat(blocked).contains(fault);
    assertThat(blocked.isEmpty()).isEqualTo(fault.isEmpty());
  }

  @Test
  void trailersFiguresWithoutWidthsGetTheAdviceToGiveThem() throws IOException {
    assertThat(
            ingest(
                    "1  Ann Ash 0001050\nTRL000001000001050",
                    TYPED + ", footer: ['TRL{rows}{sum amount}']")
                .blocked())
        .contains("give each its width");
  }

  @ParameterizedTest
  @ValueSource(strings = {"HDR20260131", "k  name    amount ", "20260131"})
  void headerThatIsNotDeclaredIsNotReadAsARow(String header) throws IOException {
    String content = header + "\n" + "1  Ann Ash 0001050\n".repeat(3);
    assertThatThrownBy(() -> ingest(content, WIDTHS))
        .hasMessageContainingAll("t:1", "looks like a header", "skip_lines: 1");
    assertThat(ingest(content, WIDTHS + ", skip_lines: 0").rows()).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource({"TRL000000000000003,TRL*", "93,*"})
  void trailerThatIsNotDeclaredBlocksAndItsAdviceWorks(String trailer, String pattern)
      throws IOException {
    String content = "1  Ann Ash 0001050\n".repeat(3) + trailer + "\n";
    String footer = "footer: [\"" + pattern + "\"]";
    assertThat(ingest(content, WIDTHS).blocked()).contains("t:4", footer);
    assertThat(ingest(content, WIDTHS + ", " + footer).rows()).hasSize(3);
    assertThat(ingest(content, WIDTHS + ", footer: none").rows()).hasSize(4);
  }

  @Test
  void impliedDecimalsApplyToCsvAndToTheTermsOfAnAmount() throws IOException {
    assertThat(
            ingest(
                    "k,in,out\n1,1050,\n2,,0025\n",
                    "path: t, types: {net: {type: 'decimal(7,3)', implied_decimals: 2, plus: in,"
                        + " minus: out}}")
                .values())
        .containsExactly("1|10.500||10.500", "2||0.250|-0.250");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "path: t, format: fixed-width|lacks 'widths'",
        "path: t, widths: {k: 0}|a whole number from 1",
        "path: t, widths: {k: 1}, delimiter: x|has no meaning for format",
        "path: t, types: {k: {type: integer, implied_decimals: 2}}|needs a type with decimal"
            + " places",
        "path: t, types: {k: {type: decimal, implied_decimals: 10}}|from 1 to 9"
      })
  void wrongSettingIsRefused(String settings, String message) {
    assertThatThrownBy(() -> ingest("k\n", settings)).hasMessageContaining(message);
  }

  @Test
  void sumWithoutAPointIsNotTakenForWholeUnits() throws IOException {
    assertThat(
            ingest("1  Ann Ash 0001000\nTRL10", TYPED + ", footer: ['TRL{sum amount}']").blocked())
        .contains("gives 0.10 as the sum");
  }

  @Test
  void valueWithAnExponentTakesNoImpliedDecimals() throws IOException {
    assertThat(ingest("1  Ann Ash 00001e3\n", TYPED).rejected()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TRL1", "TRL1              "})
  void trailerOfAnEarlierBatchIsNoRow(String trailer) throws IOException {
    Table table =
        ingest(
            "1  Ann Ash 0001050\n" + trailer + "\nTRL Row    0000025\nTRL2\n",
            WIDTHS + ", footer: ['TRL*']");
    assertThat(table.rows()).hasSize(2);
    assertThat(table.rejected()).singleElement().asString().startsWith("2: repeated_footer");
  }

  @Test
  void paddedHeaderAndTrailerOfOneLetterAreNoRows() throws IOException {
    String rows = "1  Ann Ash 0001050\n".repeat(2);
    assertThatThrownBy(() -> ingest("H20260131         \n" + rows, WIDTHS))
        .hasMessageContaining("looks like a header");
    assertThat(ingest(rows + "T000002           \n", WIDTHS).blocked())
        .contains("looks like a footer");
  }
}
