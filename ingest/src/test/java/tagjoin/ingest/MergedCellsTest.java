package tagjoin.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tagjoin.ingest.WorkbookXml.HEADER;
import static tagjoin.ingest.WorkbookXml.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;

class MergedCellsTest {
  @TempDir Path folder;

  private void write(String rows, String... merges) throws IOException {
    WorkbookXml book = new WorkbookXml();
    book.merge(merges);
    Files.write(folder.resolve("t.xlsx"), book.file(rows));
  }

  private List<String> read(String settings) throws IOException {
    return Table.sample(folder, "path: t.xlsx, " + settings);
  }

  private List<String> readKAndW(String settings) throws IOException {
    Files.writeString(folder.resolve("o.csv"), "k\n1\n");
    String job =
        """
        tables: {t: {path: t.xlsx, %s}, o: {path: o.csv}}
        from: t
        joins: [{table: o, on: [k]}]
        output: {path: out, select: [t.k, t.w]}
        """
            .formatted(settings);
    try (Engine engine = new Engine(new Configuration(), Map.of(), Progress.SILENT)) {
      return Table.values(Table.survey(folder, job, engine), engine);
    }
  }

  @Test
  void mergeAmongTheRowsBlocksUntilTheTableSaysWhatItMeans() throws IOException {
    write(
        row(1, "k", "v", "w")
            + row(2, "1", "s='2'><v>46053</v>")
            + row(3, "2", "hidden")
            + row(4, "3", "a", "p")
            + row(5, "", "b", "q"),
        "A4:A5",
        "B2:C3");

    assertThatThrownBy(() -> read(""))
        .hasMessageContainingAll(
            "t.xlsx:2: The cells B2:C3 are merged, so C2", "merged_cells: fill");
    assertThat(Table.ingest(folder, "path: t.xlsx, merged_cells: fill").rows())
        .containsExactly(
            "2: 1|2026-01-31|2026-01-31", "3: 2|2026-01-31|2026-01-31", "4: 3|a|p", "5: 3|b|q");
    assertThat(read("merged_cells: empty"))
        .containsExactly("1|2026-01-31|", "2||", "3|a|p", "|b|q");
  }

  @Test
  void mergeInAColumnThatIsNotUsedDoesNotBlock() throws IOException {
    write(row(1, "k", "v", "w") + row(2, "1", "a", "p") + row(3, "2", "", "q"), "B2:B3");

    assertThat(readKAndW("")).containsExactly("1|p", "2|q");
  }

  @Test
  void valueIsFilledFromAColumnThatIsNotUsedInTheNotationOfItsOwn() throws IOException {
    write(row(1, "k", "v", "w") + row(2, "1", "1.5"), "B2:C2");

    assertThat(readKAndW("merged_cells: fill, types: {w: {type: decimal, decimal: ','}}"))
        .containsExactly("1|1,5");
  }

  @Test
  void mergesInTitlesSkippedRowsFootersAndEmptyCellsDoNotBlock() throws IOException {
    write(
        row(1, "Stock")
            + row(3, "k", "v", "w")
            + row(4, "1", "a", "5")
            + row(5, "Subtotal", "", "5")
            + row(6, "2")
            + row(8, "Total", "", "5"),
        "A1:C2",
        "A5:B5",
        "B6:C6",
        "A8:B8",
        "A20:C30");

    assertThat(read("skip_rows: [Subtotal], footer: ['Total,,{sum w}']"))
        .containsExactly("1|a|5", "2||");
  }

  @Test
  void recordThatIsTwoRowsTallIsOneRow() throws IOException {
    write(HEADER + row(2, "1", "a") + row(4, "2", "b"), "A2:A3", "B2:B3", "A4:A5", "B4:B5");

    assertThat(read("")).containsExactly("1|a", "2|b");
    assertThat(read("merged_cells: fill")).containsExactly("1|a", "2|b");
  }

  @Test
  void fillDoesNotDressANoteAsARow() throws IOException {
    write(HEADER + row(2, "x", "a") + row(3, "y", "b") + row(5, "Checked by Ann"), "A5:B5");

    assertThat(Table.ingest(folder, "path: t.xlsx, merged_cells: fill").blocked())
        .contains("t.xlsx:5", "footer: [\"Checked by Ann\"]");
  }

  @Test
  void headerOfTwoRowsIsRefusedAndThenNamedFromBoth() throws IOException {
    write(row(1, "k", "Sales") + row(2, "", "Q1", "Q2") + row(3, "1", "5", "6"), "A1:A2", "B1:C1");

    assertThatThrownBy(() -> read("merged_cells: fill"))
        .hasMessageContainingAll("t.xlsx:2: The header's cells A1:A2", "set skip_lines: 1");
    Table table = Table.ingest(folder, "path: t.xlsx, skip_lines: 1");
    assertThat(table.columns()).containsExactly("k", "Q1", "Q2");
    assertThat(table.rows()).containsExactly("3: 1|5|6");
    assertThat(read("skip_lines: 0, merged_cells: fill")).containsExactly("|Q1|Q2", "1|5|6");
  }

  @Test
  void mergesThatOverlapAreRefused() throws IOException {
    write(HEADER + row(2, "1", "a") + row(3, "2") + row(4, "3"), "B2:B4", "A3:B3");

    assertThatThrownBy(() -> read("merged_cells: fill")).hasMessageContaining("A3:B3 overlap");
  }
}
