package tagjoin.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.formats.codec.Codecs;
import tagjoin.spec.Compression;

class JsonlTest {
  @TempDir Path folder;

  private Table ingest(String text, String settings) throws IOException {
    Files.writeString(folder.resolve("t.jsonl"), text.replace('\'', '"'));
    return Table.ingest(folder, "path: t.jsonl, " + settings, Table.splitsOf(3000));
  }

  @Test
  void columnsComeInOrderOfAppearanceAndValuesKeepTheirSpelling() throws IOException {
    Table table =
        ingest(
            "\uFEFF{'k': 1, 'v': 1.50}\r\n\r\n"
                + " { 'u':'\\u00e9\\n"
                + ",\\\\N', 'k':'007', 'v':null } \r\n"
                + "{'k': -1E+400, 'u': true}",
            "");

    assertThat(table.columns()).containsExactly("k", "v", "u");
    assertThat(table.rows()).containsExactly("1: 1|1.50|", "3: 007||é\n,\\N", "4: -1E+400||true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          {'k':                 # bad_json
          {'k': 1},             # bad_json
          {'k': 1}{'k': 2}      # bad_json
          [1]                   # bad_json
          {'k': 1, 'k': 2}      # bad_json
          {'k': '\\ud800'}      # bad_json
          {'k': [1]}            # wrong_type
          {'k': 1, 'late': 2}   # new_field
          """)
  void brokenLineCostsOnlyItself(String line, String reason) throws IOException {
    Table table = ingest("{'k': 1}\n".repeat(1200) + line + "\n{'k': 2}\n", "");

    assertThat(table.rejected()).containsExactly("1201: " + reason + "|" + line.replace('\'', '"'));
    assertThat(table.rows()).hasSize(1201).endsWith("1202: 2");
    assertThat(table.tasks()).isGreaterThan(2);
  }

  @Test
  void fieldThatColumnsLeaveOutIsToldOnce() throws IOException {
    Table table = ingest("{'K': 1, 'other': 2}\n".repeat(500), "columns: [k, v]");

    assertThat(table.values()).hasSize(500).containsOnly("1|");
    assertThat(table.warnings()).singleElement().asString().contains("t.jsonl:1", "\"other\"");
  }

  @Test
  void numbersAreNotTakenForTheNotationOfStrings() throws IOException {
    Table table =
        ingest(
            "{'k': 1.234}\n{'k': '1.234'}\n{'k': ''}\n{'count': 3, 'sum': '1.235,234'}",
            "types: {k: {type: decimal, decimal: ',', thousands: .}}, footer: ['{\"count\": {rows},"
                + " \"sum\": {sum k}}']");

    assertThat(table.values()).containsExactly("1,234", "1.234", "");
    assertThat(table.blocked()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'k': 1}, {'k': 2}]",
        "[\n{'k': 1},\n{'k': 2}\n]",
        "{\n  'k': 1\n}",
        "{'data': [\n{'k': 1}\n]}"
      })
  void otherJsonIsRefusedByName(String text) {
    assertThatThrownBy(() -> ingest(text, ""))
        .hasMessageContaining("t.jsonl:1: This is not JSON Lines");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          {'k': 'Total', 'v': 11}      # "{\\"k\\": \\"Total\\", \\"v\\": *}"
          {'trailer': true, 'rows': 2} # "{\\"trailer\\": true, \\"rows\\": *}"
          """)
  void evidentTrailerBlocksAndItsAdviceWorksAsPrinted(String last, String line) throws IOException {
    String rows = "{'k': 1, 'v': 5}\n{'k': 2, 'v': NaN}\n";

    assertThat(ingest(rows + last, "").blocked()).contains("t.jsonl:3", "footer: [" + line + "]");
    assertThat(ingest(rows + last, "footer: [" + line + "]").values())
        .containsExactly("1|5", "2|NaN");
    assertThat(ingest("{'k': 'Shell'}\n{'k': 'Total'}", "").blocked()).isEmpty();
  }

  @Test
  void partMayBeEmptyOrPackedButNoFolderOverridesAField() throws IOException {
    Path day = Files.createDirectories(folder.resolve("t/day=1"));
    Files.writeString(day.resolve("0.jsonl"), "");
    try (OutputStream gzip =
        Codecs.compress(Compression.GZIP, Files.newOutputStream(day.resolve("1.gz")))) {
      gzip.write(("{\"k\": 1}\n".repeat(1200) + "{\"k\": 2, \"day\": \"own\"}").getBytes(UTF_8));
    }

    Table table = Table.ingest(folder, "path: t");

    assertThat(table.values()).hasSize(1200).containsOnly("1|1");
    assertThat(table.rejected()).singleElement().asString().startsWith("1201: new_field");
    assertThatThrownBy(() -> ingest("", "")).hasMessageContaining("t.jsonl is empty");
    assertThatThrownBy(() -> ingest("{'k': 1}{'k': 2}", ""))
        .hasMessageContaining("t.jsonl:1: This line has text after");
  }

  @Test
  void longNumbersAndNamesAreRead() throws IOException {
    String number = "9".repeat(2000);

    Table table = ingest("{'k': " + number + ", '" + "n".repeat(60_000) + "': 1}\n", "");

    assertThat(table.values()).containsExactly(number + "|1");
  }

  @Test
  void bareReturnIsWhiteSpaceBetweenTokensAndAFaultInAString() throws IOException {
    Table table =
        ingest("{'k':\r1,\r\r'v': 2}\r\r\n".repeat(600) + "{'k': 'a\rb'}\n{'k': 3}\r", "");

    assertThat(table.values()).hasSize(601).containsOnly("1|2", "3|").endsWith("3|");
    assertThat(table.rejected()).containsExactly("601: bad_json|{\"k\": \"a\tb\"}");
    assertThat(table.tasks()).isGreaterThan(2);
  }

  @Test
  @Timeout(30)
  void newFieldNameOnEachLineTakesTimeInStepWithTheLines() throws IOException {
    Files.write(
        folder.resolve("t.jsonl"),
        IntStream.range(0, 300_000).mapToObj(n -> "{\"k\": 1, \"f" + n + "\": 2}").toList());

    assertThat(Table.ingest(folder, "path: t.jsonl, columns: [k]").values()).hasSize(300_000);
  }

  @Test
  void returnsBetweenObjectsEndLines() throws IOException {
    assertThat(ingest("{'k': 1}\r{'k': 2}\r{'k': 3}\n", "").rows())
        .containsExactly("1: 1", "2: 2", "3: 3");
  }
}
