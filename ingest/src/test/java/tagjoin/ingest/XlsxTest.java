package tagjoin.ingest;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Workbooks that are written by hand, to have each thing that the format allows. */
class XlsxTest {
  private static final String OFFICE =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.";
  private static final String HEADER =
      "<row r='1'><c r='A1' t='s'><v>0</v></c><c r='B1' t='s'><v>1</v></c></row>";

  @TempDir Path folder;
  private String properties = "";
  private String format = "General";
  private String strings = "";

  private void write(String... sheets) throws IOException {
    List<Object> parts =
        new ArrayList<>(
            List.of(
                "[Content_Types].xml",
                    "<Types><Override PartName='/xl/styles.xml' ContentType='%1$sstyles+xml'/><Override PartName='/xl/strings.xml' ContentType='%1$ssharedStrings+xml'/></Types>"
                        .formatted(OFFICE),
                "xl/styles.xml",
                    "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='%s'/></numFmts><cellXfs><xf numFmtId='0'/><xf numFmtId='164'/><xf numFmtId='14'/><xf numFmtId='31'/></cellXfs></styleSheet>"
                        .formatted(format),
                "xl/strings.xml", "<sst><si><t>k</t></si><si><t>v</t></si>" + strings + "</sst>"));
    StringBuilder names = new StringBuilder();
    StringBuilder links = new StringBuilder();
    for (int i = 0; i < sheets.length; i++) {
      names.append("<sheet name='Sheet %1$d' sheetId='%1$d' r:id='s%1$d'/>".formatted(i));
      links.append("<Relationship Id='s%1$d' Target='s%1$d.xml'/>".formatted(i));
      parts.addAll(
          List.of(
              "xl/s" + i + ".xml",
              "<worksheet><sheetData>" + sheets[i] + "</sheetData></worksheet>"));
    }
    parts.addAll(
        List.of(
            "xl/_rels/workbook.xml.rels",
            "<Relationships>" + links + "</Relationships>",
            "xl/workbook.xml",
            "<workbook"
                + " xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'>"
                + properties
                + "<sheets>"
                + names
                + "</sheets></workbook>"));
    Files.write(folder.resolve("t.xlsx"), Table.zip(parts.toArray()));
  }

  private static String row(int number, String... cells) {
    return IntStream.range(0, cells.length)
        .filter(i -> !cells[i].isEmpty())
        .mapToObj(
            i ->
                "<c r='%c%d' %s</c>"
                    .formatted(
                        'A' + i,
                        number,
                        cells[i].matches("[\\d.]+")
                            ? "><v>" + cells[i] + "</v>"
                            : cells[i].contains(">")
                                ? cells[i]
                                : "t='inlineStr'><is><t>" + cells[i] + "</t></is>"))
        .collect(joining("", "<row r='" + number + "'>", "</row>"));
  }

  private Table ingest(String settings) throws IOException {
    return Table.ingest(folder, "path: t.xlsx, " + settings);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          General                | ><v>0.30000000000000004</v>           | 0.3
          General                | ><v>1.23456789012E+11</v>             | 123456789012
          General                | ><v>-1E-7</v>                         | -0.0000001
          00000                  | s='1'><v>922</v>                      | 00922
          0                      | s='1'><v>1.5</v>                      | 1.5
          `#,##0.00 "days"`      | s='1'><v>1234.5</v>                   | 1234.5
          0.00%                  | s='1'><v>0.125</v>                    | 0.125
          [Red]0.0E+0\\h         | s='1'><v>3</v>                        | 3
          General                | s='2'><v>46053</v>                    | 2026-01-31
          General                | s='3'><v>46053</v>                    | 2026-01-31
          General                | s='2'><v>1</v>                        | 1900-01-01
          [$-409]d-mmm-yy        | s='1'><v>46053.5</v>                  | 2026-01-31 12:00:00
          dd/mm/yyyy hh:mm       | s='1'><v>46053.586805555555</v>       | 2026-01-31 14:05:00
          h:mm AM/PM             | s='1'><v>0.75</v>                     | 18:00:00
          [h]:mm                 | s='1'><v>1.5</v>                      | 36:00:00
          General                | s='2'><v>-1429</v>                    | 1896-01-31
          General                | s='2' t='d'><v>2026-01-31T00:00:00</v> | 2026-01-31
          yyyy-mm-dd h:mm        | s='1' t='d'><v>2026-01-31T14:05:00Z</v> | 2026-01-31 14:05:00
          General                | ><f t='array' ref='B2'>1+1</f><v>2</v> | 2
          General                | t='b'><v>1</v>                        | TRUE
          General                | t='e'><v>#N/A</v>                     | #N/A
          General                | ><f>1+1</f><v>2</v>                   | 2
          General                | t='str'><f>""</f><v></v>              | ``
          General                | t='inlineStr'><is><t>a,"b"\\N_x005F_x0041_</t></is> | a,"b"\\N_x0041_
          """)
  void cellIsWhatItStores(String cellFormat, String cell, String text) throws IOException {
    format = cellFormat;
    write(HEADER + row(2, "1", cell));

    assertThat(ingest("").values()).containsExactly("1|" + text);
  }

  @Test
  void sheetIsReadLikeCsvAndARowsLineIsItsNumber() throws IOException {
    properties = "<workbookPr date1904='1'/>";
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

  @ParameterizedTest
  @ValueSource(strings = {"", "<v></v>", "<v>0</v>"})
  void formulaThatWasNeverWorkedOutIsNeitherNullNorZero(String result) throws IOException {
    properties = "<calcPr fullCalcOnLoad='1'/>";
    write(HEADER + row(2, "1", "><f>A2*2</f>" + result));

    assertThatThrownBy(() -> ingest(""))
        .hasMessageContaining("t.xlsx:2: The formula in B2 has no stored result");
  }

  @Test
  void whatWouldFillTheMemoryIsRefusedUnread() throws IOException {
    strings = "<si><t>" + "x".repeat(600_000) + "</t></si>";
    write(HEADER + row(2, Collections.nCopies(20, "t='s'><v>2</v>").toArray(String[]::new)));
    assertThatThrownBy(
            () -> Table.ingest(folder, "path: t.xlsx", Map.of("tagjoin.task.memory", "2000000")))
        .hasMessageContaining("of shared strings");
    assertThatThrownBy(() -> ingest("max_record_bytes: 1000000"))
        .hasMessageContaining("t.xlsx:2: This record is longer");

    write(HEADER + row(2, "x".repeat(4_000_000)));
    assertThatThrownBy(() -> ingest("max_record_bytes: 1000000"))
        .hasMessageContaining("has a row that is longer");
  }

  @Test
  void arrayFormulaInEveryRowIsAPlainOne() throws IOException {
    write(
        HEADER
            + IntStream.range(2, 100_002)
                .mapToObj(n -> row(n, "1", "><f t='array' ref='B" + n + "'>A1</f><v>7</v>"))
                .collect(joining()));

    assertThat(ingest("").values()).hasSize(100_000).containsOnly("1|7");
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
