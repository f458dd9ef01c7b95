package tagjoin.ingest.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.csv.CsvParts;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.receipt.ReceiptFormat;
import tagjoin.formats.receipt.Receipts;
import tagjoin.ingest.published.OutputReport;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RangeRead;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.MagicBytes;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.ingest.text.Text;
import tagjoin.ingest.text.TextEncoding;
import tagjoin.storage.Storage;

/** CSV in any dialect, encoding and compression, and tagjoin's own receipts. */
public final class CsvFormat implements TableFormat {
  private static final Map<String, String> SEPARATOR_NAMES =
      Map.of(",", "commas", ";", "semicolons", "\t", "tabs", "|", "pipes");

  private record Layout(TextEncoding textEncoding, CsvLayout csv) {}

  public static Optional<ReceiptFormat> asReceipt(SourceFile file, Opener opener)
      throws IOException {
    return file.entry() == null
        ? ReceiptFormat.of(opener.fsOf(file.input().content()), file.input().content())
        : Optional.empty();
  }

  @Override
  public FileSchema sniff(SourceFile file, Context context) throws IOException {
    Optional<ReceiptFormat> receipt = asReceipt(file, context.opener());
    if (receipt.isPresent()) {
      return sniffReceipt(file, receipt.get(), context.opener());
    }
    TextEncoding encoding =
        TextEncoding.of(context.opener(), file, context.settings().csv().encoding());
    SniffedCsv found =
        new CsvSniffer(file, context).sniff(encoding.textOf(context.opener(), file), null);
    // Of the CSV that "tagjoin show" writes, only that of --to has a byte order mark.
    FormulaGuards guards = encoding.markBytes() > 0 ? FormulaGuards.PRESENT : FormulaGuards.UNKNOWN;
    SniffedCsv sniffed = guards.applyTo(found, context.settings().apostrophes(), file);
    CsvLayout layout = sniffed.layout();
    return new FileSchema(
        sniffed.columns(),
        Set.of(),
        new Layout(encoding, layout),
        encoding.rangeOf(file, layout.dialect(), sniffed.offset(), sniffed.line()),
        encoding.describe() + ", " + describe(layout) + ", " + sniffed.header(),
        encoding.textBytes(file),
        sniffed.warnings());
  }

  /**
   * Sniffs a part of one of tagjoin's outputs. The output's report gives its dialect and column
   * names, and the table's {@code columns} may rename them.
   */
  public static FileSchema sniffPart(SourceFile file, OutputReport.Parts parts, Context context)
      throws IOException {
    List<String> declared = context.settings().columns();
    int width = parts.columns().size();
    if (!declared.isEmpty() && declared.size() != width) {
      throw TagjoinException.unfitData(
          "%s: Its rows have %s, but 'columns' names %,d. Remove 'columns': the output's report has"
              + " the names.",
          file.name(), Phrases.count(width, "field"), declared.size());
    }
    TextEncoding textEncoding =
        new TextEncoding(MagicBytes.compression(context.opener().start(file)), UTF_8.name(), 0);
    CsvLayout layout = CsvLayout.ofOurOwn(parts.delimiter(), width, 0, null, parts.nullText());
    try (InputStream in = textEncoding.textOf(context.opener(), file).open(0)) {
      CsvReader reader = new CsvReader(in, layout.dialect(), CsvParts.LONGEST_RECORD);
      if (parts.header()) {
        reader.next();
      }
      return new FileSchema(
          (declared.isEmpty() ? parts.columns() : declared)
              .stream().map(FileSchema.FileColumn::string).toList(),
          Set.of(FileSchema.Trait.NO_FOOTER),
          new Layout(textEncoding, layout),
          textEncoding.rangeOf(file, layout.dialect(), reader.nextOffset(), reader.nextLine() + 1),
          "an output's part, read by its report",
          textEncoding.textBytes(file),
          List.of());
    }
  }

  /** Reads a receipt's header. Its dialect is fixed, so the table's CSV settings do not apply. */
  private static FileSchema sniffReceipt(SourceFile file, ReceiptFormat format, Opener opener)
      throws IOException {
    try (InputStream in = opener.open(file, 0)) {
      CsvReader reader = ReceiptFormat.reader(in);
      List<String> header = format.readHeader(reader);
      int leading = Receipts.leadingColumnsIn(header, file.input().path().toString());
      CsvLayout layout = CsvLayout.ofOurOwn(',', header.size(), leading, format, null);
      String folder = Storage.show(file.input().path().getParent());
      return new FileSchema(
          header.stream().skip(leading).map(FileSchema.FileColumn::string).toList(),
          Set.of(FileSchema.Trait.EMPTY_STRINGS, FileSchema.Trait.NO_FOOTER),
          new Layout(TextEncoding.NONE, layout),
          TextEncoding.NONE.rangeOf(
              file, layout.dialect(), reader.nextOffset(), reader.nextLine() + 1),
          leading == 0
              ? "receipts"
              : "rows that tagjoin set aside, without the columns that it added",
          file.bytes(),
          format == ReceiptFormat.GUARDED
              ? List.of(Message.of("%s: %s", folder, ReceiptFormat.GUARD_REMOVED))
              : List.of());
    }
  }

  private static String describe(CsvLayout layout) {
    String delimiter = layout.dialect().delimiter();
    return (layout.recordWidth() == 1
            ? "one column"
            : SEPARATOR_NAMES.getOrDefault(delimiter, "separator " + Phrases.quoted(delimiter)))
        + (layout.dialect().padded() ? " with a space after" : "")
        + (layout.recordWidth() > layout.filledWidth() ? ", also at the end of each row" : "");
  }

  @Override
  public RangeRead read(FileSplit split, RecordRouter router, Opener opener) throws IOException {
    Layout layout = router.shape().layout(Layout.class);
    Text text = layout.textEncoding().textOf(opener, split.source());
    return CsvRecords.read(text, layout.csv(), split, router, CsvRecords.Amendment.NONE);
  }
}
