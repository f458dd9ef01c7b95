package tagjoin.ingest.xlsx;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.function.IOFunction;
import tagjoin.common.message.Words;
import tagjoin.formats.receipt.Receipts;
import tagjoin.ingest.csv.CsvForm;
import tagjoin.ingest.csv.CsvForms;
import tagjoin.ingest.csv.CsvLayout;
import tagjoin.ingest.csv.CsvRecords;
import tagjoin.ingest.csv.FormulaGuards;
import tagjoin.ingest.scan.Chunk;
import tagjoin.ingest.scan.Extent;
import tagjoin.ingest.scan.FileSurvey;
import tagjoin.ingest.scan.RowIntake;
import tagjoin.ingest.scan.Span;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.spec.TableSettings;

/** One sheet of an Excel workbook. */
public final class XlsxFormat implements TableFormat {
  /** {@code part} is the sheet's. {@code merged} tells whether a merge reaches below the header. */
  private record Layout(String part, Grid grid, boolean merged, CsvLayout csv) {}

  private record Table(Grid grid, CsvForm form) {}

  @Override
  public FileSurvey survey(SourceFile file, Context context) throws IOException {
    TableSettings table = context.settings();
    try (WorkbookParts parts =
        new WorkbookParts(file, context.opener(), table.csv().maxRecordBytes(), context.memory())) {
      parts.check();
      Workbook book = Workbook.read(parts);
      String named = table.sheet();
      Workbook.Sheet sheet =
          named == null
              ? SheetChoice.onlyOneWithData(book)
              : SheetChoice.named(book, named, context.place());
      Outline outline = new Outline(book, sheet.part(), table);
      Table found = findTable(book, sheet.part(), outline, context);
      FormulaGuards guards =
          sheet.name().equals(Receipts.SHEET) ? FormulaGuards.ABSENT : FormulaGuards.UNKNOWN;
      CsvForm form = guards.applyTo(found.form(), table.apostrophes(), file);
      boolean merged = outline.merges().stream().anyMatch(merge -> merge.bottom() >= form.line());
      // The description goes into the report, so it has a sheet's name only from the job file.
      Object shown = named == null ? book.sheets().indexOf(sheet) + 1 : Words.quoted(named);
      return new FileSurvey(
          form.columns(),
          Set.of(FileSurvey.Trait.STORED_NUMBERS),
          new Layout(sheet.part(), found.grid(), merged, form.layout()),
          new Extent(form.offset(), Extent.UNKNOWN, form.line(), false),
          "workbook, sheet " + shown + ", " + form.header(),
          file.bytes(),
          form.warnings());
    }
  }

  /** Titles may start left of the table, so its first column is known only with its header. */
  private static Table findTable(Workbook book, String part, Outline outline, Context context)
      throws IOException {
    TableSettings table = context.settings();
    CsvForms forms = new CsvForms(book.parts().file(), context);
    IOFunction<Grid, Table> settle =
        grid ->
            new Table(
                grid,
                forms.settle(
                    new SheetText(book, part, grid, UsedCells.NONE, table.csv()),
                    SheetText.DIALECT));
    Grid whole = outline.gridFrom(outline.firstRow());
    if (!table.columns().isEmpty()) {
      return settle.apply(whole);
    }
    if (table.csv().skipLines() != null) {
      return settle.apply(gridUnder(outline.firstRow(), book, part, outline));
    }
    Table withTitles = settle.apply(whole);
    Grid own = gridUnder(Math.toIntExact(withTitles.form().line() - 1), book, part, outline);
    return own.equals(whole) ? withTitles : settle.apply(own);
  }

  /** A name that is merged down into the header's row is that column's. */
  private static Grid gridUnder(int header, Workbook book, String part, Outline outline)
      throws IOException {
    Grid grid = outline.gridFrom(header);
    List<Merge> fromAbove =
        outline.merges().stream()
            .filter(merge -> merge.top() < header && merge.bottom() >= header)
            .distinct()
            .toList();
    if (fromAbove.isEmpty()) {
      return grid;
    }
    List<Cell> names = new ArrayList<>();
    try (MergedValues values = new MergedValues(book, part)) {
      for (Merge merge : fromAbove) {
        values.of(merge).ifPresent(names::add);
      }
    }
    names.sort(Comparator.comparingInt(Cell::column));
    return names.isEmpty() ? grid : grid.withNames(header, names);
  }

  @Override
  public Span read(Chunk chunk, RowIntake intake, Opener opener) throws IOException {
    Layout layout = intake.shape().layout(Layout.class);
    TableSettings table = intake.scan().settings();
    int firstColumn = layout.grid().firstColumn();
    UsedCells used =
        UsedCells.of(
            intake, chunk.fileScan().extent().firstLine(), firstColumn + layout.csv().firstField());
    intake.footer().hasRoundedNumbers();
    // The survey has held the workbook to a task's memory.
    try (WorkbookParts parts =
        new WorkbookParts(chunk.source(), opener, table.csv().maxRecordBytes(), Long.MAX_VALUE)) {
      Workbook book = Workbook.read(parts);
      SheetText text = new SheetText(book, layout.part(), layout.grid(), used, table.csv());
      if (!layout.merged()) {
        return CsvRecords.read(text, layout.csv(), chunk, intake);
      }
      try (MergedRows merged = new MergedRows(book, layout.part(), firstColumn, used, table)) {
        return CsvRecords.read(text, layout.csv(), chunk, intake, merged);
      }
    }
  }
}
