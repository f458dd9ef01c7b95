package tagjoin.ingest.xlsx;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.function.IOFunction;
import tagjoin.common.message.Phrases;
import tagjoin.formats.receipt.Receipts;
import tagjoin.ingest.csv.CsvLayout;
import tagjoin.ingest.csv.CsvRecords;
import tagjoin.ingest.csv.CsvSniffer;
import tagjoin.ingest.csv.FormulaGuards;
import tagjoin.ingest.csv.SniffedCsv;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RangeRead;
import tagjoin.ingest.scan.RecordRange;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.MagicBytes;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.spec.TableSettings;

/** One sheet of an Excel workbook. */
public final class XlsxFormat implements TableFormat {
  /** {@code part} is the sheet's. {@code merged} tells whether a merge reaches below the header. */
  private record Layout(String part, Grid grid, boolean merged, CsvLayout csv) {}

  private record Table(Grid grid, SniffedCsv sniffed) {}

  @Override
  public boolean recognizes(SourceFile file, TableSettings table, Opener opener)
      throws IOException {
    // Any other zip has been opened as a folder, unless it lies in one.
    return MagicBytes.isZip(opener.start(file))
        && (file.entry() == null || file.hasExtension("xlsx", "xlsm"));
  }

  @Override
  public FileSchema sniff(SourceFile file, Context context) throws IOException {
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
      SniffedCsv sniffed = guards.applyTo(found.sniffed(), table.apostrophes(), file);
      boolean merged =
          outline.merges().stream().anyMatch(merge -> merge.bottom() >= sniffed.line());
      // The description goes into the report, so it has a sheet's name only from the job file.
      Object shown = named == null ? book.sheets().indexOf(sheet) + 1 : Phrases.quoted(named);
      return new FileSchema(
          sniffed.columns(),
          Set.of(FileSchema.Trait.STORED_NUMBERS),
          new Layout(sheet.part(), found.grid(), merged, sniffed.layout()),
          new RecordRange(sniffed.offset(), RecordRange.UNKNOWN, sniffed.line(), false),
          "workbook, sheet " + shown + ", " + sniffed.header(),
          file.bytes(),
          sniffed.warnings());
    }
  }

  /** Titles may start left of the table, so its first column is known only with its header. */
  private static Table findTable(Workbook book, String part, Outline outline, Context context)
      throws IOException {
    TableSettings table = context.settings();
    CsvSniffer sniffer = new CsvSniffer(book.parts().file(), context);
    IOFunction<Grid, Table> sniffIn =
        grid ->
            new Table(
                grid,
                sniffer.sniff(
                    new SheetText(book, part, grid, UsedCells.NONE, table.csv()),
                    SheetText.DIALECT));
    Grid whole = outline.gridFrom(outline.firstRow());
    if (!table.columns().isEmpty()) {
      return sniffIn.apply(whole);
    }
    if (table.csv().skipLines() != null) {
      return sniffIn.apply(gridUnder(outline.firstRow(), book, part, outline));
    }
    Table withTitles = sniffIn.apply(whole);
    Grid own = gridUnder(Math.toIntExact(withTitles.sniffed().line() - 1), book, part, outline);
    return own.equals(whole) ? withTitles : sniffIn.apply(own);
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
  public RangeRead read(FileSplit split, RecordRouter router, Opener opener) throws IOException {
    Layout layout = router.shape().layout(Layout.class);
    TableSettings table = router.scan().settings();
    int firstColumn = layout.grid().firstColumn();
    UsedCells used =
        UsedCells.of(
            router, split.fileScan().range().firstLine(), firstColumn + layout.csv().firstField());
    router.footer().hasRoundedNumbers();
    // Sniffing has already checked that the workbook fits in a task's memory.
    try (WorkbookParts parts =
        new WorkbookParts(split.source(), opener, table.csv().maxRecordBytes(), Long.MAX_VALUE)) {
      Workbook book = Workbook.read(parts);
      SheetText text = new SheetText(book, layout.part(), layout.grid(), used, table.csv());
      if (!layout.merged()) {
        return CsvRecords.read(text, layout.csv(), split, router, CsvRecords.Amendment.NONE);
      }
      try (MergedRows merged = new MergedRows(book, layout.part(), firstColumn, used, table)) {
        return CsvRecords.read(text, layout.csv(), split, router, merged);
      }
    }
  }
}
