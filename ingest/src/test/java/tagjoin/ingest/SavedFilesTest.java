package tagjoin.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.codec.Codecs;
import tagjoin.plan.result.IngestResult;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.Compression;
import tagjoin.storage.Attempt;
import tagjoin.storage.Storage;

/** Files as people save them give the clean file's rows, or a message that names the cause. */
class SavedFilesTest {
  private static final String CLEAN = "k,v\n1,a\n2,b\n";

  @TempDir Path folder;

  private Table ingest(byte[] content, String settings) throws IOException {
    Files.write(folder.resolve("t.csv"), content);
    return Table.ingest(folder, "path: t.csv, " + settings, Map.of());
  }

  private Table ingest(String content, String settings) throws IOException {
    return ingest(content.getBytes(UTF_8), settings);
  }

  private static byte[] compressed(Compression compression, byte[] content) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (OutputStream out = Codecs.compress(compression, file)) {
      out.write(content);
    }
    return file.toByteArray();
  }

  static Stream<Arguments> likeTheCleanFile() throws IOException {
    Stream<String> plain =
        Stream.of(
            "\uFEFF\"k\",\"v\"\r\n\"1\",\"a\"\r\n\"2\",\"b\"",
            "k;v\r1;a\n2;b\r\n\u001a",
            "k\tv\t\n1\ta\t\n2\tb\t\n",
            "k|v\n1|a|\n2|b|\n",
            "k,v,,\n1,a\n2,b\n",
            "k, v,\n1, \"a\",\n2,b,\n",
            "sep=;\nk;v\n1;a\n2;b\n",
            "Weekly export,\n,\nk,v\n\n1,a\n,\n  \n2,b\n",
            "Report\nMade by Ann, Bob, and Cy, today\n# sorted, unique\n k ,v \n1,a\n2,b\n",
            ",k,v\n0,1,a\n1,2,b\n");
    return Stream.concat(
        plain.map(text -> Arguments.of(text.getBytes(UTF_8), "")),
        Stream.of(
            Arguments.of(CLEAN.getBytes(UTF_16), ""),
            Arguments.of(("\uFEFF" + CLEAN).getBytes(UTF_16LE), ""),
            Arguments.of(CLEAN.getBytes(UTF_16LE), "encoding: UTF-16LE"),
            Arguments.of(compressed(Compression.GZIP, CLEAN.getBytes(UTF_16)), ""),
            Arguments.of(compressed(Compression.BZIP2, CLEAN.getBytes(UTF_8)), ""),
            Arguments.of(compressed(Compression.ZSTD, CLEAN.getBytes(UTF_8)), ""),
            Arguments.of("1;a;\n2;b;\n".getBytes(UTF_8), "columns: [k, v]"),
            Arguments.of("id,value\n1,a\n2,b\n".getBytes(UTF_8), "columns: [k, v], skip_lines: 1"),
            Arguments.of("\"open,1\r\nk,v\n1,a\n2,b\n".getBytes(UTF_8), "skip_lines: 1"),
            Arguments.of("k§v\n1§'a'\n2§b\n".getBytes(UTF_8), "delimiter: §, quote: \"'\""),
            Arguments.of(
                "k,v\n,kg\n1,a\n2,b\nTotal,2,rows\n".getBytes(UTF_8), "skip_rows: [kg, Total]")));
  }

  @ParameterizedTest
  @MethodSource("likeTheCleanFile")
  void givesTheSameTable(byte[] content, String settings) throws IOException {
    Table table = ingest(content, settings);

    assertThat(table.columns()).containsExactly("k", "v");
    assertThat(table.values()).containsExactly("1|a", "2|b");
    assertThat(table.rejected()).isEmpty();
    assertThat(table.warnings()).isEmpty();
  }

  static Stream<Arguments> refused() throws IOException {
    byte[] gzip =
        compressed(
            Compression.GZIP,
            ("k,v\n" + IntStream.range(0, 50_000).mapToObj(i -> i + ",a\n").collect(joining()))
                .getBytes(UTF_8));
    return Stream.of(
        Arguments.of(
            "Exported,today\n" + CLEAN,
            "",
            "t.csv:1: This line looks like a full row.*skip_lines: 1.*"),
        Arguments.of("apple\nk\npear\n", "", "t.csv:1: This line looks like a full row.*"),
        Arguments.of("#1001,5\nk,v\nx9,7\n", "", "t.csv:1: This line looks like a full row.*"),
        Arguments.of(
            "apple,,,x\nk,a,b,c\npear,1,2,z\n", "", "t.csv:1: This line looks like a full row.*"),
        Arguments.of(
            "K,12345,\n,,\nref,k,payee\n7,8,Acme\n",
            "",
            "t.csv:3: This line and line 1 both look like the header.*skip_lines: 2.*"),
        Arguments.of(
            "Grouped by,k\nk,city\nann,Rome\n",
            "",
            "t.csv:1: This line and line 2 both look like the header.*"),
        Arguments.of("1,a\n2,b\n", "", "t.csv:1: The header is missing.*'columns'.*"),
        Arguments.of(
            CLEAN, "columns: [K, V]", "t.csv:1: This line looks like a header.*skip_lines: 1.*"),
        Arguments.of(
            "id,name\n1,a\n2,b\n", "columns: [k, v]", "t.csv:1: This line looks like a header.*"),
        Arguments.of(
            "1,a,x\n2,b,y\n",
            "columns: [k, v]",
            "t.csv:1: Its rows have 3 fields, but 'columns' names 2.*"),
        Arguments.of(
            "1;2,5\n2;3,5\n",
            "columns: [k, v]",
            "t.csv:1: The separator could be.*give the table delimiter: .*"),
        Arguments.of("k,v,v\n1,a,b\n", "", "t.csv:1: The column name \"v\" appears twice.*"),
        Arguments.of("k,v\n1,Müller\n", "", "t.csv:2: These bytes are not UTF-8.*encoding.*"),
        Arguments.of(
            "k,v\n" + "1,a\n".repeat(30_000) + "1,ü\n",
            "",
            "t.csv:30002: These bytes are not UTF-8.*"),
        Arguments.of(
            "k,v\r\n" + "1,a\r\n".repeat(30_000) + "1,\u0081\n",
            "encoding: windows-1252",
            "t.csv:30002: These bytes are not windows-1252.*"),
        Arguments.of(
            new String(CLEAN.getBytes(UTF_16LE), ISO_8859_1), "", ".*encoding: UTF-16LE.*"),
        Arguments.of("PK\u0003\u0004rest", "", "t.csv is cut short or damaged .zip.*"),
        Arguments.of("<!DOCTYPE html><p>404", "", "t.csv is not CSV but an HTML or XML page.*"),
        Arguments.of("\n\n", "", "t.csv is empty.*"),
        Arguments.of(new String(gzip, 0, gzip.length - 9, ISO_8859_1), "", "t.csv is cut short.*"),
        Arguments.of(
            "k,v\n1,\"a\nb\"\n2,\"open\n3,c\n",
            "checks: {max_rejected: 100%}",
            "t.csv:4: A quote opens here and never closes.*"),
        Arguments.of(
            CLEAN + "3," + "x".repeat(200) + "\n",
            "max_record_bytes: 100",
            "t.csv:4: This record is longer than the limit of 100.*"),
        Arguments.of(
            "k" + IntStream.range(0, 10_000).mapToObj(i -> ",c" + i).collect(joining()) + "\n",
            "",
            "t.csv:1: 10,001 columns.*max_columns.*"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("refused")
  void isRefusedWithItsCause(String latin1, String settings, String message) {
    assertThatThrownBy(() -> ingest(latin1.getBytes(ISO_8859_1), settings))
        .isInstanceOfSatisfying(
            TagjoinException.class, e -> assertThat(e.exit()).isEqualTo(ExitCode.UNFIT_DATA))
        .hasMessageMatching(message);
  }

  @Test
  void valuesComeOutAsTheyWentIn() throws IOException {
    assertThat(
            ingest("k,v,w\n007, a ,5\" pipe\nNA,\"C:\\dir\\\",\\N\n\"\",\"\",\"\"\n", "").values())
        .containsExactly("007| a |5\" pipe", "NA|C:\\dir\\|", "||");
    assertThat(ingest("k\n1,5\na;b\n", "").values()).containsExactly("1,5", "a;b");
    assertThat(ingest("k;v\n1,5;2,5\n3,5;4,5\n", "").values())
        .containsExactly("1,5|2,5", "3,5|4,5");
    assertThat(ingest("Source,Survey,\n\nk,v,u,\n1,a,x,\n", "").values()).containsExactly("1|a|x");
    assertThat(ingest("Title\n\nk\nthe\nK\n", "").values()).containsExactly("the", "K");
    assertThat(ingest(",k\n2021,1\n2022,1\n", "").columns())
        .as("a nameless column that is no index is kept")
        .containsExactly("column_1", "k");
  }

  @Test
  void eachBrokenRecordCostsOnlyItselfAndKeepsItsLineAndText() throws IOException {
    Table table =
        ingest(
"""
k,v
1,"up
down"

2
3,c,d
4,"say "hi" now"
5,"stray
6,"f"
\uFEFF"K",V
7,x
x,g
""",
            "types: {k: integer}");

    assertThat(table.rows()).containsExactly("2: 1|up\ndown", "11: 7|x");
    assertThat(table.rejected())
        .containsExactly(
            "5: too_few_fields|2",
            "6: too_many_fields|3,c,d",
            "7: bad_quote|4,\"say \"hi\" now\"",
            "8: bad_quote|5,\"stray\n6,\"f\"",
            "10: repeated_header|\uFEFF\"K\",V",
            "12: wrong_type|x,g");
    assertThat(table.counts().rejectedLines()).isEqualTo(7);
    assertThat(table.counts().blank()).isEqualTo(1);
  }

  @Test
  void headerRepeatedInAnotherOrderIsRejected() throws IOException {
    assertThat(ingest("k,qty,city\napple,1,Rome\nCity,k,qty\n", "").rejected())
        .containsExactly("3: repeated_header|City,k,qty");
  }

  @Test
  void commaMoreInEveryRowIsWarnedOf() throws IOException {
    assertThat(ingest("k,price,note\napple,3,50,\npear,1,20,\n", "").warnings())
        .singleElement()
        .asString()
        .contains("t.csv:2", "needs quotes");
  }

  @Test
  void whatOnlyMayBeUnitsOrTotalsIsReadAndWarnedOf() throws IOException {
    Table table = ingest("k,weight\nc,kg\na,1\nb,2\nTotal,7\nMade by Bob,\n\n", "");
    assertThat(table.rows()).hasSize(5);
    assertThat(table.warnings())
        .satisfiesExactly(
            units -> assertThat(units).contains("t.csv:2", "skip_rows: [\"c\"]"),
            totals -> assertThat(totals).contains("t.csv:5", "skip_rows: [\"Total\"]"));
  }

  @ParameterizedTest
  @CsvSource({"2026-01-31 22:00:00, 2026-01-31 23:00:00", "UBS, Bank of New York Mellon"})
  void lastRowWithOneValueIsNoNote(String usual, String last) throws IOException {
    assertThat(ingest("k,v\n" + (usual + ",1\n").repeat(3) + last + ",\n", "").blocked()).isEmpty();
  }

  @Test
  void unitThatIsAloneInItsRowStops() throws IOException {
    String text = "k,name,price\n,,$\na,x,1\nb,y,2\n";

    assertThatThrownBy(() -> ingest(text, ""))
        .hasMessageContainingAll("t.csv:2", "skip_rows: [\"$\"]");
    assertThat(ingest(text, "skip_rows: [$]").rows()).hasSize(2);
    assertThat(ingest(text, "skip_rows: []").rows()).hasSize(3);
  }

  @Test
  void filesOfAFolderLineUpByNameAndWhatIsSkippedIsSaid() throws IOException {
    Path drop = Files.createDirectories(folder.resolve("Q1, [final] ${x}/old")).getParent();
    Files.writeString(drop.resolve("a 10:30.csv"), "k,v\n1,a\n");
    Files.write(
        drop.resolve("b.csv.gz"), compressed(Compression.GZIP, "V;K\nb;2\n".getBytes(UTF_8)));
    Files.createSymbolicLink(drop.resolve("latest.csv"), drop.resolve("a 10:30.csv"));
    Files.writeString(drop.resolve("_SUCCESS"), "");
    Files.writeString(drop.resolve("_draft.csv"), "k,v\n9,z\n");
    Table table = Table.ingest(folder, "path: 'Q1*'", Map.of());

    assertThat(table.values()).containsExactly("1|a", "2|b");
    assertThat(table.counts().skippedFiles())
        .hasSize(3)
        .anyMatch(line -> line.endsWith("old (a folder)"));

    Files.writeString(drop.resolve("c.csv"), "k,w\n3,c\n");
    assertThatThrownBy(() -> Table.ingest(folder, "path: 'Q1*/*.csv'", Map.of()))
        .hasMessageContainingAll("c.csv:1", "lacks \"v\" and adds \"w\"");
  }

  @Test
  void fileThatChangesWhileItIsReadStopsTheRun() throws IOException {
    Files.writeString(folder.resolve("t.csv"), CLEAN);
    String job =
        "{tables: {t: {path: t.csv}, o: {path: t.csv}}, from: t, joins: [{table: o, on:"
            + " k}], output: {path: out}}";
    try (Engine engine = new Engine(new Configuration(), Map.of(), Progress.SILENT)) {
      SniffedInputs sniffed = Table.survey(folder, job, engine);
      IngestResult once =
          IngestStage.run(sniffed, engine, new Attempt(Storage.local(folder), "first"));
      Files.writeString(folder.resolve("t.csv"), "3,c\n", StandardOpenOption.APPEND);

      assertThat(once.files()).as("one file as two tables is stored once").hasSize(1);
      assertThatThrownBy(
              () -> IngestStage.run(sniffed, engine, new Attempt(Storage.local(folder), "second")))
          .hasMessageContaining("t.csv changed while it was read");
    }
  }
}
