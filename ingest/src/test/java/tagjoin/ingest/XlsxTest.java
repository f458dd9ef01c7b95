package tagjoin.ingest;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static tagjoin.ingest.WorkbookXml.HEADER;
import static tagjoin.ingest.WorkbookXml.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.common.json.Json;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.TagjoinException;

/** How a table is found in a workbook, and the limits. */
class XlsxTest {
  @TempDir Path folder;
  private final WorkbookXml book = new WorkbookXml();

  private void write(String... sheets) throws IOException {
    Files.write(folder.resolve("t.xlsx"), book.file(sheets));
  }

  private List<String> read(String settings) throws IOException {
    return Table.sample(folder, "path: t.xlsx, " + settings);
  }

  private Table ingest(String settings) throws IOException {
    return Table.ingest(folder, "path: t.xlsx, " + settings);
  }

  @Test
  void sheetIsReadLikeCsvAndARowsLineIsItsNumber() throws IOException {
    book.properties = "<workbookPr date1904='1'/>";
    write(
        "",
        row(2, "Stock,\nweekly")
            + row(4, "k", "v")
            + row(5, "1", "a\nb")
            + row(9, "2")
            + row(10, "3", "s='2'><v>0</v>")
            + row(12, "Rows", "3")
            + row(900, "s='1'>"));

    assertThat(ingest("").blocked()).contains("t.xlsx:12", "footer: [\"Rows,{rows}\"]");
    assertThat(ingest("footer: ['Rows,{rows}']").rows())
        .containsExactly("5: 1|a\nb", "9: 2|", "10: 3|1904-01-01");
  }

  @Test
  void storedNumbersAndDatesAreNotTakenForTheNotationOfText() throws IOException {
    write(
        HEADER
            + row(2, "1.234", "s='2'><v>46053</v>")
            + row(3, "t='inlineStr'><is><t>1.234</t></is>", "1/2/2026"));

    assertThat(
            ingest(
                    "types: {k: {type: decimal, decimal: ',', thousands: .}, v: {type: date,"
                        + " pattern: dd/MM/yyyy}}")
                .values())
        .containsExactly("1,234|31/1/2026", "1.234|1/2/2026");
  }

  @Test
  void severalSheetsWithDataAreListed() throws IOException {
    write(HEADER + row(2, "1"), "", HEADER + row(2, "2"));

    assertThatThrownBy(() -> ingest(""))
        .hasMessageContaining("several sheets: \"Sheet 0\", \"Sheet 2\"");
    assertThatThrownBy(() -> ingest("sheet: Sheet 3"))
        .hasMessageContaining("has no sheet \"Sheet 3\"");
    assertThat(ingest("sheet: sheet 2").values()).containsExactly("2|");
  }

  @Test
  void namesOfSheetsStayOutOfWhatOthersCanRead() throws IOException {
    write(HEADER + row(2, "1"), HEADER + row(2, "2"));
    for (String settings : List.of("", "sheet: other")) {
      assertThat(catchThrowableOfType(TagjoinException.class, () -> read(settings)).message())
          .satisfies(message -> assertThat(message.text()).contains("Sheet 0"))
          .satisfies(message -> assertThat(message.withoutValues()).doesNotContain("Sheet 0"));
    }

    write("", HEADER + row(2, "1"));
    assertThat(Json.write(ingest("").counts()))
        .contains("workbook, sheet 2, header on line 1")
        .doesNotContain("Sheet 1");
  }

  @ParameterizedTest
  @CsvSource({"sheet, Stock", "merged_cells, fill"})
  void workbooksSettingNeedsAWorkbookAmongTheFiles(String setting, String value)
      throws IOException {
    Files.writeString(folder.resolve("t.xlsx"), "k,v\n1,a\n");
    TagjoinException refusal =
        catchThrowableOfType(TagjoinException.class, () -> read(setting + ": " + value));

    assertThat(refusal.exit()).isEqualTo(ExitCode.WRONG_JOB);
    assertThat(refusal).hasMessageContaining("sets '" + setting + "', but has no workbook");
  }

  @Test
  void tableOfAWorkbookAndCsvMayNameItsSheet() throws IOException {
    write(HEADER + row(2, "1", "a"));
    Files.writeString(folder.resolve("u.csv"), "k,v\n2,b\n");

    assertThat(Table.sample(folder, "path: [t.xlsx, u.csv], sheet: Sheet 0"))
        .containsExactly("1|a", "2|b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "skip_lines: 4", "skip_lines: 5, columns: [k, v]"})
  void tableThatStartsAtC5HasOnlyItsOwnColumns(String settings) throws IOException {
    write(
        row(1, "Stock")
            + row(5, "", "", "k", "v")
            + row(6, "", "", "1", "a")
            + row(7, "", "", "2", "b"));

    assertThat(read(settings)).containsExactly("1|a", "2|b");
  }

  @Test
  void valueLeftOfTheTableIsKeptHoweverFarDown() throws IOException {
    write(
        row(1, "", "k")
            + IntStream.range(2, 300).mapToObj(n -> row(n, "", "1")).collect(joining())
            + row(300, "late", "2"));

    assertThat(read("")).hasSize(299).startsWith("|1").endsWith("late|2");
  }

  @Test
  void declaredColumnThatIsAllNullKeepsItsPlace() throws IOException {
    write(row(1, "", "1", "a") + row(2, "", "2", "b"));

    assertThat(read("columns: [note, k, v]")).containsExactly("|1|a", "|2|b");
  }

  @Test
  void footerLeftOfTheTableIsDeclaredAsAdvised() throws IOException {
    write(
        row(1, "", "", "k", "v")
            + row(2, "", "", "a", "2")
            + row(3, "", "", "b", "3")
            + row(4, "", "Total", "", "5"));
    String advice = "footer: [\"Total,,{sum v}\"]";

    assertThat(ingest("").blocked()).contains(advice);
    Table table = ingest(advice);
    assertThat(table.blocked()).isEmpty();
    assertThat(table.values()).containsExactly("a|2", "b|3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          7 | Source: our books                     | ''          | ''
          7 | Figures for May are still provisional | ''          | ''
          7 | Checked daily                         | ''          | ''
          7 | Source: our books                     | See page 2  | ''
          7 | Confidential                          | ''          | ''
          8 | Prepared by Ann                       | Date        | 2026-01-31
          8 | Notes                                 | 1           | Provisional
          8 | Source: our books                     | 2026        | ''
          """)
  void closingNotesAreNotReadAsRows(int line, String note, String nextA, String nextB)
      throws IOException {
    write(
        row(1, "><f>TODAY()</f>")
            + row(2, "k", "v")
            + IntStream.range(3, 7).mapToObj(n -> row(n, "" + n, "a")).collect(joining())
            + row(line, note)
            + row(line + 1, nextA, nextB));

    assertThat(ingest("skip_lines: 1").blocked()).contains("t.xlsx:" + line, "like a footer");
  }

  @Test
  void lastRowWithOnlyItsKeyIsARow() throws IOException {
    write(HEADER + row(2, "Ann Lee", "1") + row(3, "Bo Ek", "2") + row(4, "Cy de la Tour"));

    assertThat(ingest("").blocked()).isEmpty();
  }

  @Test
  void partIsFoundByItsLinkAndOneThatIsLostIsMissed() throws IOException {
    Map<String, String> parts = book.parts(HEADER + row(2, "1", "s='2'><v>46053</v>"));
    parts.put("xl/Our Looks.xml", parts.remove("xl/looks.xml"));
    Files.write(folder.resolve("t.xlsx"), WorkbookXml.zip(parts));
    assertThatThrownBy(() -> read("")).hasMessageContaining("\"xl/looks.xml\" is missing");

    parts.compute(
        "xl/_rels/workbook.xml.rels",
        (name, links) -> links.replace("looks.xml", "../xl/our%20looks.xml"));
    Files.write(folder.resolve("t.xlsx"), WorkbookXml.zip(parts));
    assertThat(read("")).containsExactly("1|2026-01-31");
  }

  @Test
  void manyStylesAreNotTakenForOneLongRow() throws IOException {
    Map<String, String> parts = book.parts(HEADER + row(2, "1", "s='2'><v>46053</v>"));
    String more = "<xf numFmtId='0' fontId='0' fillId='0' borderId='0' xfId='0'/>".repeat(60_000);
    parts.compute("xl/looks.xml", (name, xml) -> xml.replace("</cellXfs>", more + "</cellXfs>"));
    Files.write(folder.resolve("t.xlsx"), WorkbookXml.zip(parts));

    assertThat(read("max_record_bytes: 1000")).containsExactly("1|2026-01-31");
  }

  @Test
  void whatWouldFillTheMemoryIsRefusedUnread() throws IOException {
    book.strings = "<si><t>" + "x".repeat(600_000) + "</t></si>";
    write(HEADER + row(2, Collections.nCopies(20, "t='s'><v>2</v>").toArray(String[]::new)));
    assertThatThrownBy(
            () -> Table.ingest(folder, "path: t.xlsx", Map.of("tagjoin.task.memory", "2000000")))
        .hasMessageContaining("of shared strings");
    assertThatThrownBy(() -> ingest("max_record_bytes: 1000000"))
        .hasMessageContaining("t.xlsx:2: This record is longer");

    write(HEADER + row(2, "x".repeat(4_000_000)));
    assertThatThrownBy(() -> ingest("max_record_bytes: 1000000"))
        .hasMessageContaining("has a row that is longer");

    book.strings = "";
    book.merge(Collections.nCopies(50_000, "C1:D1").toArray(String[]::new));
    write(HEADER);
    assertThatThrownBy(
            () -> Table.ingest(folder, "path: t.xlsx", Map.of("tagjoin.task.memory", "2000000")))
        .hasMessageContaining("and merged cells");
  }

  @ParameterizedTest
  @CsvSource({"10, true", "10.00000001, false"})
  void sumMayBeOffByTheNoiseOfBinaryFractionsOnly(String total, boolean passes) throws IOException {
    String third = "3.3333333333333335";
    write(
        HEADER
            + row(2, "1", third)
            + row(3, "2", third)
            + row(4, "3", third)
            + row(5, "Total", total));

    assertThat(ingest("footer: ['Total,{sum v}']").blocked().isEmpty()).isEqualTo(passes);
  }
}
