package tagjoin.ingest.jsonl;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.formats.csv.CsvFault;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.csv.Dialect;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.ingest.scan.FileSchema.FileColumn;
import tagjoin.ingest.scan.FileSchema.Trait;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.HeaderNames;
import tagjoin.ingest.scan.RangeRead;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.scan.Structs;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.MagicBytes;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.ingest.text.CsvFaults;
import tagjoin.ingest.text.DeclaredFooter;
import tagjoin.ingest.text.Text;
import tagjoin.ingest.text.TextEncoding;
import tagjoin.ingest.text.TextRecord;
import tagjoin.ingest.text.TextSplitReader;
import tagjoin.spec.TableSettings;

/** JSON Lines: one object to a line. */
public final class JsonlFormat implements TableFormat {
  private static final int SAMPLE_LINES = 1000;
  private static final int SAMPLE_BYTES = 4 << 20;

  /** {@code neverOpened} has "a" if the file's lines have both a field "a" and a field "a.b". */
  private record Layout(
      TextEncoding textEncoding, boolean returnsEndLines, List<String> neverOpened) {}

  private static Text withLineEnds(Text text, boolean returnsEndLines) {
    return returnsEndLines ? text : offset -> new BareReturns(text.open(offset));
  }

  @Override
  public boolean recognizes(SourceFile file, TableSettings table, Opener opener)
      throws IOException {
    return !MagicBytes.isZip(opener.start(file))
        && (file.hasExtension("jsonl", "ndjson", "json")
            || (table.columns().isEmpty()
                && MagicBytes.isJsonObject(TextEncoding.unpackedStart(opener, file))));
  }

  @Override
  public FileSchema sniff(SourceFile file, Context context) throws IOException {
    TableSettings table = context.settings();
    TextEncoding textEncoding = TextEncoding.of(context.opener(), file, table.csv().encoding());
    Text text = textEncoding.textOf(context.opener(), file);
    boolean returnsEndLines = BareReturns.endLinesOf(text);
    SampledFields sampled = sample(file, withLineEnds(text, returnsEndLines), table);
    Map<String, ColumnType> types = sampled.columns();
    Set<Trait> traits =
        EnumSet.of(Trait.EMPTY_STRINGS, Trait.OPTIONAL_COLUMNS, Trait.STORED_NUMBERS);
    if (sampled.hasStructs()) {
      traits.add(Trait.STRUCTS);
    }
    Structs structs = new Structs(types.keySet());
    boolean infers = table.columns().isEmpty();
    Set<String> valueless = infers ? sampled.valueless() : Set.of();
    List<FileColumn> columns = new ArrayList<>();
    for (String name : infers ? types.keySet() : table.columns()) {
      ColumnType type =
          types.getOrDefault(
              name, structs.has(name) ? ColumnType.of(Kind.NESTED) : ColumnType.STRING);
      columns.add(
          new FileColumn(
              name, type, false, 0, null, valueless.contains(name) && !structs.has(name)));
    }
    return new FileSchema(
        columns,
        traits,
        new Layout(
            textEncoding,
            returnsEndLines,
            infers ? types.keySet().stream().filter(structs::has).toList() : List.of()),
        textEncoding.rangeOf(file, Dialect.LINES, 0, 1),
        textEncoding.describe() + ", JSON Lines",
        textEncoding.textBytes(file),
        sampled.size() == 0 ? List.of(Message.of("%s is empty.", file.name())) : List.of());
  }

  private static SampledFields sample(SourceFile file, Text text, TableSettings table)
      throws IOException {
    SampledFields sampled = new SampledFields();
    Message firstFault = null;
    DeclaredFooter footer = new DeclaredFooter(table, Dialect.LINES);
    try (InputStream in = text.open(0)) {
      CsvReader reader = new CsvReader(in, Dialect.LINES, table.csv().maxRecordBytes());
      for (int lines = 0;
          lines < SAMPLE_LINES && reader.nextOffset() < SAMPLE_BYTES && reader.next(); ) {
        if (reader.isBlank() || footer.has(TextRecord.of(reader, 0, 0, 1))) {
          continue;
        }
        FileLine place = file.line(reader.line() + 1);
        String fault = sampled.add(reader, table.csv().maxColumns());
        if (lines++ == 0
            && fault != null
            && !reader.text().matches("(?s)\\s*\\{\\s*\".*[^\\[{,\\s]\\s*")) {
          throw TagjoinException.unfitData(
              "%s: This is not JSON Lines, which has one whole object on each line. If it is an"
                  + " array or is indented, convert it, as with jq -c '.[]'.",
              place);
        }
        if (fault != null && firstFault == null) {
          firstFault = Message.of("%s: This line %s", place, fault);
        }
        HeaderNames.checkCount(
            place,
            table.columns().isEmpty() ? sampled.size() : table.columns().size(),
            table.csv());
      }
    } catch (CsvFault unreadable) {
      throw TagjoinException.unfitData(
          "%s: %s",
          file.line(unreadable.line() + 1),
          CsvFaults.explain(unreadable, table.csv().maxRecordBytes()));
    }
    if (sampled.size() == 0 && firstFault != null) {
      throw TagjoinException.unfitData(
          "%s, and no line has a field that can be read. Write one whole object on each line.",
          firstFault);
    }
    return sampled;
  }

  @Override
  public RangeRead read(FileSplit split, RecordRouter router, Opener opener) throws IOException {
    Layout layout = router.shape().layout(Layout.class);
    Text text =
        withLineEnds(
            layout.textEncoding().textOf(opener, split.source()), layout.returnsEndLines());
    return TextSplitReader.read(
        text, Dialect.LINES, split, router, new JsonRecords(split, router, layout.neverOpened()));
  }
}
