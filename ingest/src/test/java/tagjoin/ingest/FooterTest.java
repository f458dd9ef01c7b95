package tagjoin.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.formats.codec.Codecs;
import tagjoin.plan.result.Check;
import tagjoin.spec.Compression;

/**
 * What ends a file: a declared footer is checked, and an evident one blocks until it is declared.
 */
class FooterTest {
  private static final String ROWS = "k,v\n1,10.50\n2,0.25\n";

  @TempDir Path folder;

  private Table ingest(String text, String settings) throws IOException {
    Files.writeString(folder.resolve("t.csv"), text.replace("/", "\n"));
    return Table.ingest(folder, "path: t.csv, " + settings);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          k,v/1,10.50/2,0.25/TRL,2,10.75/                      # footer: ['TRL,{rows},{sum v}']
          k;v/1;10.50/2;0.25/"TRL";"0002";"10.750";;//         # footer: ['TRL,{rows},{sum V}']
          k,v/1,10.50//2,0.25//(2 rows affected)               # footer: '({rows} rows affected)'
          k,v/1,10.50/2,0.25/Closing balance/Total,10.75/L: 5  # footer: ['Closing balance,*', 'Total,{sum v}', 'L: {rows+3}']
          k,v/1,10.50/Sub,10.50/2,0.25/End 2                   # footer: ['end {rows}'], skip_rows: [Sub]
          1,10.50/2,0.25/TRL,2,10.75,x                         # footer: ['TRL,{rows},*'], columns: [k, v]
          """)
  void footerThatAgreesIsSkipped(String text, String settings) throws IOException {
    Table table = ingest(text, settings);

    assertThat(table.values()).containsExactly("1|10.50", "2|0.25");
    assertThat(table.rejected()).isEmpty();
    assertThat(table.counts().checks())
        .extracting(Check::name, Check::passed)
        .containsExactly(tuple("t.coverage", true), tuple("t.footer", true));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          1,10.50/2,0.25/TRL,3,10.75       # t.csv:4: The footer counts 3 rows, but the file has 2
          1,10.50/2,0.25/TRL,2,10.76       # t.csv:4: The footer gives 10.76 as the sum of 'v', but the rows add up to 10.75
          1,10.50/2,0.25/                  # t.csv:3: This line, "2,0.25", is not the footer's
          1,10.50/TRL,1,10.50/2,0.25       # t.csv:4: This line
          /                                # t.csv does not end in its footer
          1,10.50/2,about 1/TRL,2,10.50    # since t.csv:3 has no number there
          1,10.50/2/TRL,2,10.50            # since t.csv:3 has no number there
          """)
  void footerThatDisagreesOrIsMissingBlocks(String rows, String message) throws IOException {
    assertThat(ingest("k,v/" + rows, "footer: ['TRL,{rows},{sum v}']").blocked()).contains(message);
  }

  @Test
  void rejectedRowsCountAndSumsAreInTheColumnsNotation() throws IOException {
    Table table =
        ingest(
            "k;v/1;1.000,50/x;0,75-/3;/TRL;3;999,75",
            "footer: ['TRL;{rows};{sum v}'], types: {k: integer, v: {type: decimal, decimal: ',',"
                + " thousands: .}}");

    assertThat(table.rejected()).hasSize(1);
    assertThat(table.blocked()).isEmpty();
    assertThat(ingest("k,v/TRL,0,0", "footer: ['TRL,{rows},{sum v}']").blocked()).isEmpty();
  }

  @Test
  void eachFileHasItsOwnHoweverItIsCutUpOrPacked() throws IOException {
    String text = "k,v\n" + "1,0.10\n".repeat(20_000) + "\nTRL,20000,2000\n";
    Files.writeString(folder.resolve("a.csv"), text);
    Files.write(
        folder.resolve("b.zip"), Table.zip("b.csv", text, "c.csv", text.replace("20000", "19999")));
    try (OutputStream gzip =
        Codecs.compress(Compression.GZIP, Files.newOutputStream(folder.resolve("d.gz")))) {
      gzip.write(text.getBytes(UTF_8));
    }

    Table table =
        Table.ingest(
            folder,
            "path: [a.csv, b.zip, d.gz], footer: ['TRL,{rows},{sum v}']",
            Table.splitsOf(9001));

    assertThat(table.blocked())
        .startsWith("b.zip!c.csv:20003: The footer counts 19,999")
        .containsOnlyOnce("The footer");
    assertThat(
            List.of(table.counts().read(), table.counts().rows().count(), table.counts().skipped()))
        .containsExactly(80_008L, 80_000L, 4L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          k,v/1,10.50/2,0.25/Total,10.75                       # 4 # "Total,{sum v}"
          k,v/1,10.50/2,0.25/Closing balance,99.00             # 4 # "Closing balance,*"
          k,u,v/a,x,5/b,y,6/TRAILER,2,11                       # 4 # "TRAILER,{rows},{sum v}"
          k;v/a;1.000,50/b;0,25/Summe;1.000,75                 # 4 # "Summe;*"
          k/1/2//(2 rows affected)                             # 5 # "({rows} rows affected)"
          k,v/a,b/c,d//Copyright 2026 Acme,/Made on 2026-01-31 # 5 # "Copyright * Acme", "Made on *"
          k,v/1,30/2,20//day,v/1,11                            # 5 # "day,v", "*,*"
          k,u,v/1,x,5/2,y,6/TRL,0002,1100                      # 4 # "TRL,{rows},*"
          k/1/2//At: 2026-01-31T10:00:00.1+01:00               # 5 # "At: *"
          k,v/1,30/2,20/Total,50//Source: us                   # 4 # "Total,{sum v}", "Source: us"
          """)
  void evidentFooterBlocksAndItsAdviceWorksAsPrinted(String text, int line, String lines)
      throws IOException {
    assertThat(ingest(text, "").blocked())
        .startsWith("t.csv:" + line + ":")
        .contains("footer: [" + lines + "].");

    Table advised = ingest(text, "footer: [" + lines + "]");
    assertThat(advised.blocked()).isEmpty();
    assertThat(advised.rows()).hasSize(2);
    assertThat(ingest(text, "footer: none").blocked()).isEmpty();
  }

  @Test
  void totalAmongTheRowsIsToldOfSkipRows() throws IOException {
    assertThat(ingest(ROWS + "Subtotal,10.75/3,1", "").blocked())
        .contains("t.csv:4", "skip_rows: [\"Subtotal\"]");
    assertThat(ingest(ROWS + "Subtotal,10.75/3,1", "skip_rows: [Subtotal]").blocked()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k,v/Shell,5/Eni,7/Repsol,2/Total,3",
        "k,v/Shell,0/Eni,7/Total,7",
        "k,u,v/1,Shell,10/2,BP,12/3,Total,20",
        "k,u,v/1,Shell,10/2,BP,12/3,Total,20/4,Eni,7",
        "k,v/1,5/2,6/X17,11",
        "k,v/1,a/2,b//X17,c",
        "k,v//1,5//2,6//x,y/",
        "k,v/a,5/b,6/Total Oil,11",
        "k,v/a,/b,c//d e,",
        "k,v/1,5/2,6//3,7/NA,NA"
      })
  void oddLastRowIsData(String text) throws IOException {
    Table table = ingest(text, "");

    assertThat(table.blocked()).isEmpty();
    assertThat(table.counts().read() - table.counts().blank()).isEqualTo(table.rows().size());
  }

  @ParameterizedTest
  @ValueSource(ints = {4000, 4001, 4002, 4003, 8000, 1 << 20})
  void longSecondTableBlocksWhereverAChunkStarts(int splitBytes) throws IOException {
    Files.writeString(
        folder.resolve("t.csv"),
        "k,v\n" + "1,5\n".repeat(1000) + "\nday,sum\n" + "2,7\n".repeat(9000));

    assertThat(Table.ingest(folder, "path: t.csv", Table.splitsOf(splitBytes)).blocked())
        .startsWith("t.csv:1003: A second table");
  }

  @Test
  void rowOfUnitsBlocksUntilTheJobSaysWhatItIs() throws IOException {
    String text = "k,v/id,kg/1,5/2,6/Total,11";

    assertThatThrownBy(() -> ingest(text, ""))
        .hasMessageContainingAll("t.csv:2", "skip_rows: [\"id\"]", "skip_rows: []");
    assertThat(ingest(text, "skip_rows: [id, Total]").values()).containsExactly("1|5", "2|6");
    assertThat(ingest(text, "skip_rows: [], footer: none").rows()).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          k,u,v # a,x,5 # Total,,151 # Total,,{sum v}
          k,u,v # 1,x,5 # ,Total,149 # ,Total,{sum v}
          k,v   # a,5   # Total,200  # Total,{sum v}
          k,v   # 1,5   # Total,7    # Total,{sum v}
          """)
  void totalThatDisagreesBlocksAndItsAdviceDoesNotHideThat(
      String header, String row, String total, String line) throws IOException {
    String text = header + ("/" + row).repeat(30) + "/" + total;

    assertThat(ingest(text, "").blocked())
        .contains("t.csv:32", "not the sum", "[\"" + line + "\"]");
    assertThat(ingest(text, "footer: ['" + line + "']").blocked()).contains("add up to 150");
  }

  @ParameterizedTest
  @ValueSource(strings = {",,35.75", "T,3,35.75"})
  void sumWithoutAWordBlocksIfItsRowIsOdd(String last) throws IOException {
    assertThat(ingest("k,u,v/1,a,10.50/2,b,20.25/3,c,5/" + last, "").blocked())
        .contains("t.csv:5", "{sum v}");
  }

  @ParameterizedTest
  @CsvSource({"10,2500", "2000,2500", "8000,2500", "8000,1000000", "90000,1000000"})
  void blankLinesDoNotHideAFooter(int blanks, int splitBytes) throws IOException {
    String rows = "k,v\n" + ("1,5\n".repeat(5000) + ",\n".repeat(9000)).repeat(2);
    Files.writeString(folder.resolve("t.csv"), rows + "Total,50000\r\n" + ",\r\n".repeat(blanks));
    Map<String, String> splits = Table.splitsOf(splitBytes);

    assertThat(Table.ingest(folder, "path: t.csv", splits).blocked()).startsWith("t.csv:28002:");
    Table declared = Table.ingest(folder, "path: t.csv, footer: ['Total,{sum v}']", splits);
    assertThat(declared.blocked()).isEmpty();
    assertThat(declared.rows()).hasSize(10_000);
  }

  @Test
  void lineWithManyStarsIsMatchedOrNotWithoutTryingEveryWay() throws IOException {
    String footer = "footer: ['Total" + ",*".repeat(40) + ",{sum v}']";

    assertThat(ingest(ROWS + "Total" + ",x".repeat(40) + ",10.75", footer).blocked()).isEmpty();
    assertThat(ingest(ROWS + "Total" + ",x".repeat(40) + ",na", footer).blocked())
        .contains("is not the footer's");
  }

  @Test
  void countOfOneMayBeSingular() throws IOException {
    assertThat(ingest("k/1//(1 row affected)", "footer: ['({rows} rows affected)']").blocked())
        .isEmpty();
  }
}
