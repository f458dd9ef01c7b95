package tagjoin.ingest.read;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import tagjoin.core.csv.CsvFault;
import tagjoin.core.csv.CsvReader;
import tagjoin.core.csv.Escape;
import tagjoin.core.csv.LineEnds;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.receipt.ReceiptFormat;
import tagjoin.core.result.IngestedTable.Reject;
import tagjoin.core.row.Fields;
import tagjoin.core.row.NullValues;
import tagjoin.core.row.Origins;
import tagjoin.core.row.Projection;
import tagjoin.core.row.Row;
import tagjoin.core.storage.Storage;
import tagjoin.ingest.form.CsvFaults;
import tagjoin.ingest.form.CsvLayout;
import tagjoin.ingest.read.IngestSettings.Shape;
import tagjoin.ingest.read.IngestSettings.Source;

/**
 * Reads one chunk of a CSV file, and gives every record one fate: row, rejected, blank or skipped.
 */
final class CsvChunkReader {
  private static final int RECORDS_PER_HEARTBEAT = 1 << 12;

  private final Task task;
  private final Chunk chunk;
  private final Source source;
  private final CsvLayout layout;
  private final SourceWriter out;
  private final FileSystem fs;
  private final Projection columns;
  private final NullValues nulls;
  private final TypeCheck types;
  private final RowStart rowStart;
  private final BrokenRecords broken;
  private final Row record = new Row();
  private final LastRows lastRows = new LastRows();
  private long rows;
  private long blank;
  private long skipped;

  CsvChunkReader(Task task, Chunk chunk, Source source, Shape shape, SourceWriter out)
      throws IOException {
    this.task = task;
    this.chunk = chunk;
    this.source = source;
    this.layout = requireNonNull(shape.csv());
    this.out = out;
    this.fs = Storage.of(chunk.file(), task.conf());
    this.columns = shape.projection();
    // MySQL's decoder knows its own null, and what is left of that shape is text, as in a receipt.
    Stream<String> usualNull =
        Escape.MYSQL.equals(layout.dialect().escape()) || layout.receipt() != null
            ? Stream.of()
            : Stream.of("\\N");
    this.nulls = new NullValues(Stream.concat(usualNull, source.nulls().stream()).toList());
    this.broken = new BrokenRecords(layout);
    this.types = new TypeCheck(source.columns());
    this.rowStart = new RowStart(layout.header(), source.skipRows());
  }

  ChunkCounts read() throws IOException {
    long first = ChunkBoundary.firstRecord(fs, chunk, layout, source.maxRecordBytes());
    long lines = first < chunk.end() ? readFrom(first) : 0;
    return new ChunkCounts(chunk.number(), lines, rows, blank, skipped, lastRows.totals());
  }

  private long readFrom(long first) throws IOException {
    try (InputStream text = layout.packaging().open(fs, chunk.input(), first)) {
      CsvReader reader = new CsvReader(text, layout.dialect(), source.maxRecordBytes());
      while (readSome(reader, chunk.end() - first)) {
        task.heartbeat();
      }
      return reader.nextLine();
    } catch (CsvFault fault) {
      // No other task may have counted the lines before this chunk, since the job ends here.
      try (InputStream before = layout.packaging().open(fs, chunk.input(), 0)) {
        throw CsvFaults.explain(
            fault,
            chunk.input(),
            1 + LineEnds.count(before, first),
            layout.packaging(),
            source.maxRecordBytes());
      }
    }
  }

  private boolean readSome(CsvReader reader, long length) throws IOException {
    for (int i = 0; i < RECORDS_PER_HEARTBEAT; i++) {
      if (reader.nextOffset() >= length || !reader.next()) {
        return false;
      }
      take(reader);
    }
    return true;
  }

  private void take(CsvReader reader) throws IOException {
    ReceiptFormat receipt = layout.receipt();
    if (receipt != null && reader.width() == layout.recordWidth()) {
      receipt.restore(reader);
    }
    record.view(reader.fields(), Origins.of(chunk.number(), reader.line()));
    if (reader.isBlank()) {
      blank++;
    } else if (reader.width() == CsvReader.MALFORMED) {
      reject(reader, "bad_quote", () -> broken.badQuote(record, reader.text()));
    } else if (rowStart.isSkipped(record)) {
      skipped++;
    } else if (rowStart.isHeader(record, reader.width())) {
      reject(reader, "repeated_header", () -> broken.repeatedHeader(record));
    } else if (reader.width() != layout.recordWidth() || hasValueAfterLastColumn()) {
      rejectForWidth(reader);
    } else {
      Row row = columns.of(record);
      keep(reader, reader.mayHaveBackslash() || !source.nulls().isEmpty() ? nulls.clear(row) : row);
    }
  }

  private boolean hasValueAfterLastColumn() {
    return layout.filledWidth() < layout.recordWidth()
        && Fields.skip(record.bytes(), record.start(), layout.filledWidth())
                + layout.recordWidth()
                - layout.filledWidth()
            != record.end()
        && record.values().stream().skip(layout.filledWidth()).anyMatch(value -> !value.isBlank());
  }

  private void keep(CsvReader reader, Row row) throws IOException {
    List<TypeCheck.Misfit> misfits = types.misfitsIn(row);
    if (!misfits.isEmpty()) {
      misfits.forEach(misfit -> out.noteMisfit(misfit.column().name(), misfit::explain));
      reject(reader, "wrong_type", misfits.get(0)::explain);
      return;
    }
    out.keep(row);
    rows++;
    if (reader.isNearEnd()) {
      lastRows.add(record);
    }
  }

  private void rejectForWidth(CsvReader reader) throws IOException {
    int width = reader.width();
    int wanted = width == layout.recordWidth() ? layout.filledWidth() : layout.recordWidth();
    reject(
        reader,
        width < wanted ? "too_few_fields" : "too_many_fields",
        () -> broken.wrongWidth(record, reader.text(), width, wanted));
  }

  private void reject(CsvReader reader, String reason, Supplier<Reject> explained)
      throws IOException {
    out.reject(
        reason, record.origin(), reader.nextLine() - reader.line(), reader::addTextTo, explained);
  }
}
