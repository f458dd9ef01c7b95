package tagjoin.ingest.csv;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Change;
import tagjoin.common.message.Message;
import tagjoin.data.row.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.NullValues;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.text.Texts;
import tagjoin.formats.csv.CsvReader;
import tagjoin.ingest.scan.Chunk;
import tagjoin.ingest.scan.RowIntake;
import tagjoin.ingest.scan.Span;
import tagjoin.ingest.scan.TableScan;
import tagjoin.ingest.text.Text;
import tagjoin.ingest.text.TextChunk;
import tagjoin.ingest.text.TextRecord;
import tagjoin.plan.result.IngestedTable.Reject;
import tagjoin.spec.CsvSettings;

/** Checks the form of each CSV record, and hands on its columns. */
public final class CsvRecords implements TextChunk.Records {
  private final CsvLayout layout;
  private final Chunk chunk;
  private final RowIntake intake;
  private final Projection columns;
  private final NullValues usualNull;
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

  /** Changes a record that has proved to be a row. Lines count from 0 at the chunk's first. */
  public interface Amendment {
    Row of(Row record, long line) throws IOException;
  }

  private CsvRecords(
      Text text, CsvLayout layout, Chunk chunk, RowIntake intake, Amendment amendment) {
    this.amendment = amendment;
    this.layout = layout;
    this.chunk = chunk;
    this.intake = intake;
    this.columns =
        new Projection(
            intake.shape().fields().stream()
                .mapToInt(
                    field ->
                        field.position() == TableScan.Field.ABSENT
                            ? Projection.NULL
                            : layout.firstField() + field.position())
                .toArray(),
            layout.recordWidth());
    // MySQL's decoder knows its own null, and what is left of that shape is text, as in our own
    // files.
    this.usualNull =
        new NullValues(
            CsvSettings.MYSQL_ESCAPE.equals(layout.dialect().escape()) || layout.isOurOwn()
                ? List.of()
                : List.of("\\N"));
    this.skipRows = Cells.skipRows(intake.scan().settings());
    this.repeatedHeader = new RepeatedHeader(layout.header());
    this.ownValues =
        layout.isOurOwn() || layout.guards() == FormulaGuards.PRESENT
            ? new WrittenValues(layout)
            : null;
    this.wholeRecords =
        intake.wholeRecords(
            layout.header().isEmpty()
                ? intake.scan().settings().columns()
                : layout.header().subList(layout.firstField(), layout.header().size()));
    this.broken = new BrokenRecords(layout);
    this.undeclared = new UndeclaredFooter(text, layout, chunk, intake);
  }

  public static Span read(Text text, CsvLayout layout, Chunk chunk, RowIntake intake)
      throws IOException {
    return read(text, layout, chunk, intake, (record, line) -> record);
  }

  public static Span read(
      Text text, CsvLayout layout, Chunk chunk, RowIntake intake, Amendment amendment)
      throws IOException {
    return TextChunk.read(
        text,
        layout.dialect(),
        chunk,
        intake,
        new CsvRecords(text, layout, chunk, intake, amendment));
  }

  @Override
  public void take(CsvReader reader, long origin, RowIntake.Written written) throws IOException {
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
    judge(reader, width, written);
  }

  /**
   * Under "id,name,amount," the row "20,2000," has its last separator, so it lacks something else.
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

  private void judge(CsvReader reader, int width, RowIntake.Written written) throws IOException {
    long origin = record.origin();
    if (width == CsvReader.MALFORMED) {
      intake.reject("bad_quote", origin, written, () -> broken.badQuote(record, reader.text()));
    } else if (!skipRows.isEmpty() && skipRows.contains(firstValue(record))) {
      intake.skip();
    } else if (repeatedHeader.matches(record, width)) {
      intake.reject("repeated_header", origin, written, () -> broken.repeatedHeader(record));
    } else if (width != layout.recordWidth() || hasValueAfterLastColumn()) {
      int wanted = width == layout.recordWidth() ? layout.filledWidth() : layout.recordWidth();
      Message cure = asHeaderOrTrailer(reader);
      intake.reject(
          width < wanted ? "too_few_fields" : "too_many_fields",
          origin,
          written,
          () -> broken.wrongWidth(record, reader.text(), width, wanted, cure));
    } else {
      accept(reader, amendment.of(record, reader.line()), written);
    }
  }

  private void accept(CsvReader reader, Row whole, RowIntake.Written written) throws IOException {
    Row row = columns.of(whole);
    if (layout.guards() == FormulaGuards.UNKNOWN && reader.contains('\'')) {
      Optional<Reject> doubt = FormulaGuards.doubtAbout(row);
      if (doubt.isPresent()) {
        intake.reject("apostrophe", row.origin(), written, doubt::get);
        return;
      }
    }
    if (intake.hasUnusedColumns()) {
      int first = Fields.skip(whole.bytes(), whole.start(), layout.firstField());
      wholeRecords.accept(withoutIndex.view(whole.bytes(), first, whole.end(), whole.origin()));
    }
    intake.accept(reader.mayHaveBackslash() ? usualNull.clear(row) : row, written);
  }

  /** The setting for a file's first or last record, if that is of another type than the rows. */
  private @Nullable Message asHeaderOrTrailer(CsvReader reader) throws IOException {
    boolean first = chunk.isFirst() && reader.line() == 0 && layout.header().isEmpty();
    boolean last = lastRecord != null && lastRecord.line() == reader.line();
    if ((!first && !last) || !layout.usual().isOfAnotherType(firstValue(record))) {
      return null;
    }
    return last
        ? undeclared.adviceForTrailer(requireNonNull(lastRecord))
        : Message.of(
            "The first line looks like a header record. To drop it, %s.",
            Change.ofTable(
                    "skip_lines", chunk.fileScan().extent().firstLine() + reader.nextLine() - 1)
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
