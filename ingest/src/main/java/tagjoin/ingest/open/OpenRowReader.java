package tagjoin.ingest.open;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IORunnable;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.bytes.Digits;
import tagjoin.data.bytes.Swar;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.formats.csv.CsvFault;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.receipt.ReceiptFormat;
import tagjoin.ingest.scan.TypedValues;
import tagjoin.plan.carry.OpenIndex;
import tagjoin.plan.carry.OpenRowHasher;
import tagjoin.runtime.task.Heartbeat;

/**
 * Turns the lines of {@code _open} into rows with tonight's columns. Each gets an origin that gives
 * back its own {@code _file}, {@code _line} and {@code _since}. The table's {@code nulls} and
 * {@code where} were applied on its first night, and are not applied again.
 */
final class OpenRowReader {
  // The positions of a line's own columns.
  private static final int FILE = 0;
  private static final int SINCE = 3;
  private static final int ROW = 4;

  /** What was read. See {@code RowTraits} for the flags. */
  record Totals(long rows, long checksum, boolean emptyStrings, boolean keptText) {}

  private final OpenRows open;
  private final int firstSplit;
  private final int width;
  private final RowSink out;
  private final Heartbeat heartbeat;

  /** Has the number of each of the index's sources. */
  private final KeyTable sources = new KeyTable(1);

  private final Projection sourceColumns;
  private final Projection tonightsColumns;
  private final ChangedTypes changedTypes;
  private final TypedValues types;
  private final OpenRowHasher hasher = new OpenRowHasher();
  private final Row placed = new Row();
  private long rows;
  private long checksum;
  private boolean emptyStrings;

  OpenRowReader(OpenRowsJob.Settings settings, RowSink out, IORunnable heartbeat) {
    this.open = settings.open();
    this.firstSplit = settings.firstSplit();
    this.width = ROW + open.index().columns().size();
    this.out = out;
    this.heartbeat = new Heartbeat(heartbeat);
    for (OpenIndex.Source source : open.index().sources()) {
      Row key = Row.of(List.of(source.file(), source.since()));
      int number = sources.size();
      sources.set(sources.add(key, key.hash()), 0, number);
    }
    List<Column> columns = settings.scan().rowColumns();
    this.sourceColumns = new Projection(new int[] {FILE, SINCE}, width);
    this.tonightsColumns =
        new Projection(
            open.sourcesOf(columns).map(at -> at == Projection.NULL ? at : ROW + at).toArray(),
            width);
    this.changedTypes =
        new ChangedTypes(
            open.sourcesOf(columns)
                .mapToObj(
                    at ->
                        at == Projection.NULL
                            ? ColumnType.STRING
                            : open.index().columns().get(at).type())
                .toList(),
            columns);
    this.types = TypedValues.ofText(columns, settings.scan().binary());
  }

  void read(InputStream part) throws IOException {
    CsvReader reader = ReceiptFormat.reader(part);
    try {
      reader.next();
      // Under match, a line also names the row's candidates, just before the row.
      int stored = reader.width() == width + 1 ? width + 1 : width;
      Projection withoutCandidates =
          new Projection(
              IntStream.range(0, width).map(at -> at < ROW ? at : at + stored - width).toArray(),
              stored);
      Row read = new Row();
      while (reader.next()) {
        if (reader.width() != stored) {
          throw malformed();
        }
        ReceiptFormat.VERBATIM.restore(reader);
        accept(withoutCandidates.of(read.view(reader.fields(), 0)));
      }
    } catch (CsvFault fault) {
      throw malformed().because(fault);
    }
  }

  private void accept(Row line) throws IOException {
    Row source = sourceColumns.of(line);
    int entry = sources.find(source, source.hash());
    int start = Fields.skip(line.bytes(), line.start(), 1);
    long lineNumber =
        Digits.read(
            line.bytes(), start, Math.min(start + Digits.MOST, Fields.endOf(line.bytes(), start)));
    if (entry == KeyTable.ABSENT || lineNumber < 0) {
      throw malformed();
    }
    int number = (int) sources.get(entry, 0);
    checksum += hasher.hash(line);
    emptyStrings |=
        Swar.contains(line.bytes(), line.start(), line.end(), Swar.repeated(Fields.EMPTY));
    Row row =
        changedTypes.convert(
            tonightsColumns.of(
                placed.view(
                    line.bytes(),
                    line.start(),
                    line.end(),
                    Origins.of(firstSplit + number, lineNumber))));
    if (changedTypes.problem().isPresent()) {
      throw unfit(open.index().sources().get(number), lineNumber, changedTypes.problem().get());
    }
    out.accept(types.parse(row));
    rows++;
    heartbeat.step();
  }

  private TagjoinException malformed() {
    return open.before().damaged("one of them is not as its index describes it");
  }

  private TagjoinException unfit(OpenIndex.Source source, long lineNumber, Message problem) {
    return TagjoinException.unfitData(
        "%s: This row has been open since %s, and %s. Keep the old type until the row has left,"
            + " which carry: {for: 0 days} makes it do at once. Or correct the row, and redo its"
            + " night with --and-later.",
        new FileLine(source.file(), lineNumber), source.since(), problem);
  }

  Totals totals() {
    return new Totals(rows, checksum, emptyStrings, types.hasKeptText());
  }
}
