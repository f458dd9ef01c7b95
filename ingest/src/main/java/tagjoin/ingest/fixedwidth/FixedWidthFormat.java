package tagjoin.ingest.fixedwidth;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.csv.CsvFault;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.csv.Dialect;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.HeaderNames;
import tagjoin.ingest.scan.RangeRead;
import tagjoin.ingest.scan.RecordRange;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.ingest.text.CsvFaults;
import tagjoin.ingest.text.DeclaredFooter;
import tagjoin.ingest.text.TextEncoding;
import tagjoin.ingest.text.TextRecord;
import tagjoin.ingest.text.TextSplitReader;
import tagjoin.spec.TableSettings;
import tagjoin.spec.Width;

/** Lines that the table's {@code widths} cut into columns, in any encoding and compression. */
public final class FixedWidthFormat implements TableFormat {
  private static final int SAMPLE_LINES = 100;
  private static final int ROWS_SHOWN = 3;
  private static final int LONGEST_SHOWN = 400;

  /**
   * {@code padsLines} says whether the first rows all have the full width, so that a short last
   * line is cut off.
   */
  private record Layout(TextEncoding textEncoding, boolean padsLines) {}

  @Override
  public FileSchema sniff(SourceFile file, Context context) throws IOException {
    TableSettings table = context.settings();
    List<Width> widths = requireNonNull(table.widths());
    LineCutter cutter = new LineCutter(widths);
    TextEncoding encoding = TextEncoding.of(context.opener(), file, table.csv().encoding());
    int skipped = Objects.requireNonNullElse(table.csv().skipLines(), 0);
    try (InputStream in = encoding.textOf(context.opener(), file).open(0)) {
      CsvReader reader = new CsvReader(in, Dialect.LINES, table.csv().maxRecordBytes());
      while (reader.nextLine() < skipped && reader.next()) {}
      RecordRange range =
          encoding.rangeOf(file, Dialect.LINES, reader.nextOffset(), reader.nextLine() + 1);
      List<TextRecord> sample = new DeclaredFooter(table, Dialect.LINES).above(sample(reader));
      if (table.csv().skipLines() == null) {
        OddLines.refuseHeader(file, sample, widths);
      }
      // The last line of the sample may be the one that is cut off.
      boolean padsLines =
          sample.size() > 1
              && sample.subList(0, sample.size() - 1).stream()
                  .allMatch(line -> OddLines.lengthOf(line) == cutter.fullWidth());
      return new FileSchema(
          HeaderNames.of(context.place(), widths.stream().map(Width::column).toList()).stream()
              .map(FileSchema.FileColumn::string)
              .toList(),
          Set.of(),
          new Layout(encoding, padsLines),
          range,
          encoding.describe()
              + ", fixed width of "
              + Phrases.count(cutter.fullWidth(), "character"),
          encoding.textBytes(file),
          sample.isEmpty() ? List.of(Message.of("%s has no rows.", file.name())) : List.of(),
          sample.stream()
              .limit(ROWS_SHOWN)
              .map(
                  line ->
                      StringUtils.abbreviate(
                          "|" + String.join("|", cutter.pieces(line.text())) + "|", LONGEST_SHOWN))
              .toList());
    } catch (CsvFault fault) {
      throw TagjoinException.unfitData(
          "%s: %s",
          file.line(fault.line() + 1), CsvFaults.explain(fault, table.csv().maxRecordBytes()));
    }
  }

  private static List<TextRecord> sample(CsvReader reader) throws IOException {
    List<TextRecord> lines = new ArrayList<>();
    long end = reader.nextOffset() + TextRecord.LONG_RECORD;
    while (lines.size() < SAMPLE_LINES && reader.nextOffset() < end && reader.next()) {
      if (!reader.isBlank()) {
        lines.add(TextRecord.of(reader, 0, 1, 1));
      }
    }
    return lines;
  }

  @Override
  public RangeRead read(FileSplit split, RecordRouter router, Opener opener) throws IOException {
    Layout layout = router.shape().layout(Layout.class);
    return TextSplitReader.read(
        layout.textEncoding().textOf(opener, split.source()),
        Dialect.LINES,
        split,
        router,
        new FixedWidthRecords(split, router, layout.padsLines()));
  }
}
