package tagjoin.ingest.csv;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.NullValues;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.text.Texts;
import tagjoin.formats.csv.CsvReader;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RangeRead;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.scan.TableScan;
import tagjoin.ingest.text.Text;
import tagjoin.ingest.text.TextRecord;
import tagjoin.ingest.text.TextSplitReader;
import tagjoin.plan.result.IngestedTable.Reject;
import tagjoin.spec.CsvSettings;

/**
 * Checks the quoting and the width of each CSV record, and passes its used columns to the {@link
 * RecordRouter}.
 */
public final class CsvRecords implements TextSplitReader.Records {
  private final CsvLayout layout;
  private final FileSplit split;
  private final RecordRouter router;
  private final Projection columns;
  private final NullValues backslashNull;
  private final Set<String> skipRows;
  private final RepeatedHeader repeatedHeader;
  private final BrokenRecords broken;
  private final UndeclaredFooter undeclared;
  private final @Nullable WrittenValues ownValues;
  private final Amendment amendment;
  private final Row record = new Row();
  private final RowSink wholeRecords;
  private final Row withoutIndex = new Row();
  private @Nullable TextRecord lastRecord;

  /** Changes a record that has proved to be a row. Lines count from 0 at the split's first. */
  public interface Amendment {
    Amendment NONE = (record, line) -> record;

    Row of(Row record, long line) throws IOException;
  }

  private CsvRecords(
      Text text, CsvLayout layout, FileSplit split, RecordRouter router, Amendment amendment) {
    this.amendment = amendment;
    this.layout = layout;
    this.split = split;
    this.router = router;
    IntStream fields =
        router.shape().fields().stream()
            .mapToInt(TableScan.Field::position)
            .map(at -> at == TableScan.Field.ABSENT ? Projection.NULL : layout.firstField() + at);
    this.columns = new Projection(fields.toArray(), layout.recordWidth());
    // \N is null, with two exceptions. MySQL's decoder has handled it already, so any \N that is
    // left is text. In tagjoin's own files it is text too.
    this.backslashNull =
        new NullValues(
            CsvSettings.MYSQL_ESCAPE.equals(layout.dialect().escape()) || layout.isOurOwn()
                ? List.of()
                : List.of("\\N"));
    this.skipRows = Cells.skipRows(router.scan().settings());
    this.repeatedHeader = new RepeatedHeader(layout.header());
    this.ownValues =
        layout.isOurOwn() || layout.guards() == FormulaGuards.PRESENT
            ? new WrittenValues(layout)
            : null;
    this.wholeRecords =
        router.wholeRecords(
            layout.header().isEmpty()
                ? router.scan().settings().columns()
                : layout.header().subList(layout.firstField(), layout.header().size()));
    this.broken = new BrokenRecords(layout);
    this.undeclared = new UndeclaredFooter(text, layout, split, router);
  }

  public static RangeRead read(
      Text text, CsvLayout layout, FileSplit split, RecordRouter router, Amendment amendment)
      throws IOException {
    return TextSplitReader.read(
        text,
        layout.dialect(),
        split,
        router,
        new CsvRecords(text, layout, split, router, amendment));
  }

  @Override
  public void take(CsvReader reader, long origin, RecordRouter.Written written) throws IOException {
    int width = reader.width();
    if (width != layout.recordWidth() && layout.allows(width) && !mayHaveLostAField(reader)) {
      width = fitToTheLayout(reader.fields(), width);
    }
    if (ownValues != null && width == layout.recordWidth()) {
      Row values = ownValues.of(reader, origin);
      record.view(values.bytes(), values.start(), values.end(), origin);
    } else {
      record.view(reader.fields(), origin);
    }
    check(reader, width, written);
  }

  /**
   * Whether a short record has lost more than its trailing separator. Under the header
   * "id,name,amount," the row "20,2000," has that separator, so it lacks a real field.
   */
  private boolean mayHaveLostAField(CsvReader reader) {
    Bytes fields = reader.fields();
    return reader.width() < layout.recordWidth()
        && (!reader.hasALineEnd()
            || (fields.length() > 1 && fields.array()[fields.length() - 2] == Fields.END));
  }

  /** Adds or drops empty fields at a record's end, and gives its new width. */
  private int fitToTheLayout(Bytes fields, int width) {
    int fitted = width;
    for (; fitted < layout.recordWidth(); fitted++) {
      fields.add(Fields.END);
    }
    for (;
        fitted > layout.recordWidth() && fields.array()[fields.length() - 2] == Fields.END;
        fitted--) {
      fields.setLength(fields.length() - 1);
    }
    return fitted;
  }

  private void check(CsvReader reader, int width, RecordRouter.Written written) throws IOException {
    long origin = record.origin();
    if (width == CsvReader.MALFORMED) {
      router.reject("bad_quote", origin, written, () -> broken.badQuote(record, reader.text()));
    } else if (!skipRows.isEmpty() && skipRows.contains(firstValue(record))) {
      router.skip();
    } else if (repeatedHeader.matches(record, width)) {
      router.reject("repeated_header", origin, written, () -> broken.repeatedHeader(record));
    } else if (width != layout.recordWidth() || hasValueAfterLastColumn()) {
      int wanted = width == layout.recordWidth() ? layout.filledWidth() : layout.recordWidth();
      Message fix = asHeaderOrTrailer(reader);
      router.reject(
          width < wanted ? "too_few_fields" : "too_many_fields",
          origin,
          written,
          () -> broken.wrongWidth(record, reader.text(), width, wanted, fix));
    } else {
      accept(reader, amendment.of(record, reader.line()), written);
    }
  }

  private void accept(CsvReader reader, Row whole, RecordRouter.Written written)
      throws IOException {
    Row row = columns.of(whole);
    if (layout.guards() == FormulaGuards.UNKNOWN && reader.contains('\'')) {
      Optional<Reject> doubt = FormulaGuards.doubtAbout(row);
      if (doubt.isPresent()) {
        router.reject("apostrophe", row.origin(), written, doubt::get);
        return;
      }
    }
    if (router.hasUnusedColumns()) {
      int first = Fields.skip(whole.bytes(), whole.start(), layout.firstField());
      wholeRecords.accept(withoutIndex.view(whole.bytes(), first, whole.end(), whole.origin()));
    }
    router.accept(reader.mayHaveBackslash() ? backslashNull.clear(row) : row, written);
  }

  /**
   * Suggests a setting that drops a file's first or last record, if its record type differs from
   * the rows'.
   */
  private @Nullable Message asHeaderOrTrailer(CsvReader reader) throws IOException {
    boolean first = split.isFirst() && reader.line() == 0 && layout.header().isEmpty();
    boolean last = lastRecord != null && lastRecord.line() == reader.line();
    if ((!first && !last) || !layout.profile().isOfAnotherType(firstValue(record))) {
      return null;
    }
    return last
        ? undeclared.adviceForTrailer(requireNonNull(lastRecord))
        : Message.of(
            "The first line looks like a header record. To drop it, %s.",
            SettingChange.ofTable(
                    "skip_lines", split.fileScan().range().firstLine() + reader.nextLine() - 1)
                .after("set"));
  }

  /** The first value that is not empty, without its padding. */
  static String firstValue(Row row) {
    for (int at = row.start(); at < row.end(); ) {
      int end = Fields.endOf(row.bytes(), at);
      String value = Texts.tidy(Objects.requireNonNullElse(Fields.value(row.bytes(), at, end), ""));
      if (!value.isEmpty()) {
        return value;
      }
      at = end + 1;
    }
    return "";
  }

  private boolean hasValueAfterLastColumn() {
    return layout.filledWidth() < layout.recordWidth()
        && Fields.skip(record.bytes(), record.start(), layout.filledWidth())
                + layout.recordWidth()
                - layout.filledWidth()
            != record.end()
        && record.values().stream().skip(layout.filledWidth()).anyMatch(value -> !value.isBlank());
  }

  @Override
  public void afterBlank(TextRecord after) {
    undeclared.afterBlank(after);
  }

  @Override
  public void atEnd(List<TextRecord> last, boolean firstFollowsBlank) throws IOException {
    lastRecord = last.isEmpty() ? null : last.get(last.size() - 1);
    undeclared.atEnd(last, firstFollowsBlank);
  }
}
