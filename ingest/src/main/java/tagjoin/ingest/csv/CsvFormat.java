package tagjoin.ingest.csv;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tagjoin.core.csv.CsvReader;
import tagjoin.core.csv.Dialect;
import tagjoin.core.message.Message;
import tagjoin.core.message.Words;
import tagjoin.core.receipt.ReceiptFormat;
import tagjoin.core.receipt.Receipts;
import tagjoin.core.storage.Storage;
import tagjoin.ingest.scan.Chunk;
import tagjoin.ingest.scan.FileSurvey;
import tagjoin.ingest.scan.RowIntake;
import tagjoin.ingest.scan.Span;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.ingest.text.Packaging;
import tagjoin.ingest.text.Text;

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
            : new CsvForms(file, context).settle(text, null);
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

  /** A receipt's form is known, so no setting for CSV applies to it. */
  private static CsvForm formOfReceipt(SourceFile file, Text text, ReceiptFormat format)
      throws IOException {
    try (InputStream in = text.open(0)) {
      CsvReader reader = ReceiptFormat.reader(in);
      List<String> header = format.readHeader(reader);
      int leading = Receipts.leadingColumnsIn(header, file.input().path().toString());
      return new CsvForm(
          new CsvLayout(
              Dialect.of(','),
              header.size(),
              header.size(),
              leading,
              List.of(),
              false,
              UsualRow.UNKNOWN,
              format),
          header.subList(leading, header.size()),
          reader.nextOffset(),
          reader.nextLine() + 1,
          leading == 0
              ? "receipts"
              : "receipts, without " + String.join(", ", header.subList(0, leading)),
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
