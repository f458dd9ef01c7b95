package tagjoin.ingest.jsonl;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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
import tagjoin.ingest.scan.FileSchema;
import tagjoin.ingest.scan.FileSchema.FileColumn;
import tagjoin.ingest.scan.FileSchema.Trait;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.HeaderNames;
import tagjoin.ingest.scan.RangeRead;
import tagjoin.ingest.scan.RecordRouter;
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

/** JSON Lines: one flat object to a line. */
public final class JsonlFormat implements TableFormat {
  private static final int SAMPLE_LINES = 1000;
  private static final int SAMPLE_BYTES = 4 << 20;

  private record Layout(TextEncoding textEncoding, boolean returnsEndLines) {
    Text textOf(Opener opener, SourceFile file) {
      Text text = textEncoding.textOf(opener, file);
      return returnsEndLines ? text : offset -> new BareReturns(text.open(offset));
    }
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
    Layout layout =
        new Layout(
            textEncoding, BareReturns.endLinesOf(textEncoding.textOf(context.opener(), file)));
    Map<String, Boolean> nested =
        fieldsInSample(file, layout.textOf(context.opener(), file), table);

    List<FileColumn> columns = new ArrayList<>();
    for (String name : table.columns().isEmpty() ? nested.keySet() : table.columns()) {
      Kind kind = nested.getOrDefault(name, false) ? Kind.NESTED : Kind.STRING;
      columns.add(FileColumn.of(name, ColumnType.of(kind)));
    }
    return new FileSchema(
        columns,
        Set.of(Trait.EMPTY_STRINGS, Trait.OPTIONAL_COLUMNS, Trait.STORED_NUMBERS),
        layout,
        textEncoding.rangeOf(file, JsonLine.DIALECT, 0, 1),
        textEncoding.describe() + ", JSON Lines",
        textEncoding.textBytes(file),
        nested.isEmpty() ? List.of(Message.of("%s is empty.", file.name())) : List.of());
  }

  /** In order of appearance, each with whether it has a nested value. */
  private static Map<String, Boolean> fieldsInSample(
      SourceFile file, Text text, TableSettings table) throws IOException {
    Map<String, Boolean> nested = new LinkedHashMap<>();
    Message firstFault = null;
    DeclaredFooter footer = new DeclaredFooter(table, JsonLine.DIALECT);
    try (InputStream in = text.open(0)) {
      CsvReader reader = new CsvReader(in, JsonLine.DIALECT, table.csv().maxRecordBytes());
      for (int lines = 0;
          lines < SAMPLE_LINES && reader.nextOffset() < SAMPLE_BYTES && reader.next(); ) {
        if (reader.isBlank() || footer.has(TextRecord.of(reader, 0, 0, 1))) {
          continue;
        }
        FileLine place = file.line(reader.line() + 1);
        JsonLine line = JsonLine.parse(reader, table.csv().maxColumns());
        if (lines++ == 0
            && line.fault() != null
            && !reader.text().matches("(?s)\\s*\\{\\s*\".*[^\\[{,\\s]\\s*")) {
          throw TagjoinException.unfitData(
              "%s: This is not JSON Lines, which has one whole object on each line. If it is an"
                  + " array or is indented, convert it, as with jq -c '.[]'.",
              place);
        }
        for (JsonLine.Field field : line.fields()) {
          nested.merge(field.name(), field.kind() == JsonLine.Kind.NESTED, Boolean::logicalOr);
        }
        if (line.fault() != null && firstFault == null) {
          firstFault = Message.of("%s: This line %s", place, line.fault());
        }
        HeaderNames.checkCount(
            place, table.columns().isEmpty() ? nested.size() : table.columns().size(), table.csv());
      }
    } catch (CsvFault fault) {
      throw TagjoinException.unfitData(
          "%s: %s",
          file.line(fault.line() + 1), CsvFaults.explain(fault, table.csv().maxRecordBytes()));
    }
    if (nested.isEmpty() && firstFault != null) {
      throw TagjoinException.unfitData(
          "%s, and no line has a field that can be read. Write one whole object on each line.",
          firstFault);
    }
    return nested;
  }

  @Override
  public RangeRead read(FileSplit split, RecordRouter router, Opener opener) throws IOException {
    Text text = router.shape().layout(Layout.class).textOf(opener, split.source());
    return TextSplitReader.read(
        text, JsonLine.DIALECT, split, router, new JsonRecords(split, router));
  }
}
