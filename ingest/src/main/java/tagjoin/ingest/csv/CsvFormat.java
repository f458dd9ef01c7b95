package tagjoin.ingest.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.common.message.Words;
import tagjoin.formats.csv.CsvParts;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.receipt.ReceiptFormat;
import tagjoin.formats.receipt.Receipts;
import tagjoin.ingest.published.OutputReport;
import tagjoin.ingest.scan.Chunk;
import tagjoin.ingest.scan.FileSurvey;
import tagjoin.ingest.scan.RowIntake;
import tagjoin.ingest.scan.Span;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.Magic;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.ingest.text.Packaging;
import tagjoin.ingest.text.Text;
import tagjoin.storage.Storage;

/** CSV in any dialect, encoding and compression, and tagjoin's own receipts. */
public final class CsvFormat implements TableFormat {
  private static final Map<String, String> SEPARATOR_NAMES =
      Map.of(",", "commas", ";", "semicolons", "\t", "tabs", "|", "pipes");

  private record Layout(Packaging packaging, CsvLayout csv) {}

  public static Optional<ReceiptFormat> asReceipt(SourceFile file, Opener opener)
      throws IOException {
    return file.entry() == null
        ? ReceiptFormat.of(opener.fsOf(file.input().content()), file.input().content())
        : Optional.empty();
  }

  @Override
  public FileSurvey survey(SourceFile file, Context context) throws IOException {
    Optional<ReceiptFormat> receipt = asReceipt(file, context.opener());
    Packaging packaging =
        receipt.isPresent()
            ? Packaging.NONE
            : Packaging.of(context.opener(), file, context.settings().csv().encoding());
    Text text = packaging.textOf(context.opener(), file);
    CsvForm form =
        receipt.isPresent()
            ? formOfReceipt(file, text, receipt.get())
            : guardsOf(packaging)
                .applyTo(
                    new CsvForms(file, context).settle(text, null),
                    context.settings().apostrophes(),
                    file);
    CsvLayout layout = form.layout();
    return new FileSurvey(
        form.columns(),
        receipt.isPresent()
            ? Set.of(FileSurvey.Trait.EMPTY_STRINGS, FileSurvey.Trait.NO_FOOTER)
            : Set.of(),
        new Layout(packaging, layout),
        packaging.extent(file, layout.dialect(), form.offset(), form.line()),
        receipt.isPresent()
            ? form.header()
            : packaging.describe() + ", " + describe(layout) + ", " + form.header(),
        packaging.textBytes(file),
        form.warnings());
  }

  /**
   * A part of one of tagjoin's outputs. Its report gives its form, and 'columns' may rename them.
   */
  public static FileSurvey surveyPart(SourceFile file, OutputReport.Parts parts, Context context)
      throws IOException {
    List<String> declared = context.settings().columns();
    int width = parts.columns().size();
    if (!declared.isEmpty() && declared.size() != width) {
      throw TagjoinException.unfitData(
          "%s: Its rows have %s, but 'columns' names %,d. Remove 'columns': the output's report has"
              + " the names.",
          file.name(), Words.count(width, "field"), declared.size());
    }
    Packaging packaging =
        new Packaging(Magic.compression(context.opener().start(file)), UTF_8.name(), 0);
    CsvLayout layout = CsvLayout.ofOurOwn(parts.delimiter(), width, 0, null, parts.nullText());
    try (InputStream in = packaging.textOf(context.opener(), file).open(0)) {
      CsvReader reader = new CsvReader(in, layout.dialect(), CsvParts.LONGEST_RECORD);
      if (parts.header()) {
        reader.next();
      }
      return new FileSurvey(
          (declared.isEmpty() ? parts.columns() : declared)
              .stream().map(FileSurvey.FileColumn::string).toList(),
          Set.of(FileSurvey.Trait.NO_FOOTER),
          new Layout(packaging, layout),
          packaging.extent(file, layout.dialect(), reader.nextOffset(), reader.nextLine() + 1),
          "an output's part, read by its report",
          packaging.textBytes(file),
          List.of());
    }
  }

  /** Of the CSV that {@code show} writes, only that of {@code --to} has a byte order mark. */
  private static FormulaGuards guardsOf(Packaging packaging) {
    return packaging.markBytes() > 0 ? FormulaGuards.PRESENT : FormulaGuards.UNKNOWN;
  }

  /** A receipt's form is known, so no setting for CSV applies to it. */
  private static CsvForm formOfReceipt(SourceFile file, Text text, ReceiptFormat format)
      throws IOException {
    try (InputStream in = text.open(0)) {
      CsvReader reader = ReceiptFormat.reader(in);
      List<String> header = format.readHeader(reader);
      int leading = Receipts.leadingColumnsIn(header, file.input().path().toString());
      return new CsvForm(
          CsvLayout.ofOurOwn(',', header.size(), leading, format, null),
          header.subList(leading, header.size()),
          reader.nextOffset(),
          reader.nextLine() + 1,
          leading == 0 ? "receipts" : "receipts, without tagjoin's own columns",
          format == ReceiptFormat.GUARDED
              ? List.of(
                  Message.of(
                      "%s: %s",
                      Storage.show(file.input().path().getParent()), ReceiptFormat.GUARD_REMOVED))
              : List.of());
    }
  }

  private static String describe(CsvLayout layout) {
    String delimiter = layout.dialect().delimiter();
    return (layout.recordWidth() == 1
            ? "one column"
            : SEPARATOR_NAMES.getOrDefault(delimiter, "separator " + Words.quoted(delimiter)))
        + (layout.dialect().padded() ? " with a space after" : "")
        + (layout.recordWidth() > layout.filledWidth() ? ", also at the end of each row" : "");
  }

  @Override
  public Span read(Chunk chunk, RowIntake intake, Opener opener) throws IOException {
    Layout layout = intake.shape().layout(Layout.class);
    return CsvRecords.read(
        layout.packaging().textOf(opener, chunk.source()), layout.csv(), chunk, intake);
  }
}
