package tagjoin.ingest.xlsx;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import tagjoin.core.job.TableSettings;
import tagjoin.core.job.Yaml;
import tagjoin.core.message.Change;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.message.Words;
import tagjoin.core.storage.Place;
import tagjoin.core.storage.Storage;
import tagjoin.core.text.Notation;
import tagjoin.core.type.NameIndex;
import tagjoin.ingest.csv.CsvForm;
import tagjoin.ingest.csv.CsvForms;
import tagjoin.ingest.csv.CsvLayout;
import tagjoin.ingest.csv.CsvRecords;
import tagjoin.ingest.scan.Chunk;
import tagjoin.ingest.scan.Extent;
import tagjoin.ingest.scan.FileSurvey;
import tagjoin.ingest.scan.RowIntake;
import tagjoin.ingest.scan.Span;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.scan.TableScan;
import tagjoin.ingest.source.Archive;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.ingest.text.Text;

/** One sheet of an Excel workbook. */
public final class XlsxFormat implements TableFormat {
  /** How many rows after {@code skip_lines} tell the table's width. */
  private static final int HEAD_ROWS = 200;

  private record Layout(WorkbookParts parts, String sheet, int width, CsvLayout csv) {}

  @Override
  public FileSurvey survey(SourceFile file, Context context) throws IOException {
    TableSettings table = context.settings();
    WorkbookParts parts;
    try (Archive archive =
        new Archive(
            context.opener().open(Storage.local(context.opener().onThisMachine(file))),
            file.bytes(),
            file.name())) {
      parts = WorkbookParts.check(archive, file, context);
    }
    try (Workbook book = new Workbook(file, context.opener(), parts)) {
      String sheet =
          table.sheet() == null
              ? onlySheet(book, file)
              : namedSheet(book, table.sheet(), file, context.place());
      int width =
          Math.max(
              table.columns().size(),
              widthOfHead(book.rows(sheet, Workbook.Notations.PLAIN), table));
      CsvForm form =
          new CsvForms(file, context)
              .settle(
                  textOf(book, sheet, width, Workbook.Notations.PLAIN, table), SheetText.DIALECT);
      return new FileSurvey(
          form.columns(),
          Set.of(FileSurvey.Trait.STORED_NUMBERS),
          new Layout(parts, sheet, width, form.layout()),
          new Extent(form.offset(), Extent.UNKNOWN, form.line(), false),
          "workbook, sheet " + Words.quoted(sheet) + ", " + form.header(),
          file.bytes(),
          form.warnings());
    }
  }

  private static String onlySheet(Workbook book, SourceFile file) throws IOException {
    List<String> withData = new ArrayList<>();
    for (String sheet : book.sheets()) {
      if (book.rows(sheet, Workbook.Notations.PLAIN).get().isPresent()) {
        withData.add(sheet);
      }
    }
    if (withData.size() > 1) {
      throw TagjoinException.unfitData(
          "%s has data in several sheets: %s. For the first, %s.",
          file.name(),
          Words.some(withData.stream().map(Words::quoted).toList()),
          Change.ofTable("sheet", Yaml.scalar(withData.get(0))).after("give the table"));
    }
    return withData.stream()
        .findFirst()
        .orElseThrow(
            () ->
                TagjoinException.unfitData(
                    "%s is empty: no sheet has a value. Fetch it again, or remove it.",
                    file.name()));
  }

  private static String namedSheet(Workbook book, String wanted, SourceFile file, Place place) {
    return new NameIndex(book.sheets())
        .find(wanted).stream()
            .map(book.sheets()::get)
            .findFirst()
            .orElseThrow(
                () ->
                    TagjoinException.wrongJob(
                        "%s: %s has no sheet %s. Its sheets are %s.",
                        place,
                        file.name(),
                        Words.quoted(wanted),
                        Words.some(book.sheets().stream().map(Words::quoted).toList())));
  }

  private static int widthOfHead(IOSupplier<Optional<Workbook.SheetRow>> rows, TableSettings table)
      throws IOException {
    int skipped = Objects.requireNonNullElse(table.csv().skipLines(), 0);
    int width = 1;
    int seen = 0;
    for (Optional<Workbook.SheetRow> row = rows.get();
        row.isPresent() && seen < HEAD_ROWS;
        row = rows.get()) {
      if (row.get().number() > skipped) {
        width = Math.max(width, row.get().values().size());
        seen++;
      }
    }
    return width;
  }

  private static Text textOf(
      Workbook book, String sheet, int width, Workbook.Notations notations, TableSettings table) {
    return offset -> {
      InputStream text =
          new SheetText(book.rows(sheet, notations), width, table.csv().maxRecordBytes());
      IOUtils.skipFully(text, offset);
      return text;
    };
  }

  @Override
  public Span read(Chunk chunk, RowIntake intake, Opener opener) throws IOException {
    Layout layout = intake.shape().layout(Layout.class);
    intake.footer().hasRoundedNumbers();
    // A column that is declared with a decimal comma must not take a stored 1.234 for a thousand
    // and more.
    Map<Integer, Notation> declared = new HashMap<>();
    for (int i = 0; i < intake.scan().columns().size(); i++) {
      Notation notation = intake.scan().columns().get(i).type().notation();
      int position = intake.shape().fields().get(i).position();
      if (notation != null && position != TableScan.Field.ABSENT) {
        declared.put(layout.csv().firstField() + position, notation);
      }
    }
    Workbook.Notations notations =
        (row, column) -> row < chunk.fileScan().extent().firstLine() ? null : declared.get(column);
    try (Workbook book = new Workbook(chunk.source(), opener, layout.parts())) {
      return CsvRecords.read(
          textOf(book, layout.sheet(), layout.width(), notations, intake.scan().settings()),
          layout.csv(),
          chunk,
          intake);
    }
  }
}
