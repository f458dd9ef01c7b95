package tagjoin.ingest.read;

import java.io.IOException;
import java.util.function.Supplier;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.message.Message;
import tagjoin.core.parquet.ParquetReader;
import tagjoin.core.result.IngestedTable.Reject;
import tagjoin.core.row.Fields;
import tagjoin.core.row.NullValues;
import tagjoin.core.row.Origins;
import tagjoin.core.row.Projection;
import tagjoin.core.row.Row;
import tagjoin.core.storage.Storage;
import tagjoin.ingest.form.ParquetForms;
import tagjoin.ingest.read.IngestSettings.Shape;
import tagjoin.ingest.read.IngestSettings.Source;

/** Reads the row groups of one chunk of a Parquet file. A row's line is its number in the file. */
final class ParquetChunkReader {
  private ParquetChunkReader() {}

  static ChunkCounts read(Task task, Chunk chunk, Source source, Shape shape, SourceWriter out)
      throws IOException {
    Projection columns = shape.projection();
    NullValues nulls = new NullValues(source.nulls());
    Row record = new Row();
    long lines = 0;
    long rows = 0;
    try (ParquetReader reader =
        new ParquetReader(
            Storage.of(chunk.file(), task.conf()), chunk.file(), chunk.start(), chunk.end())) {
      for (int i = 0; i < source.columns().size(); i++) {
        if (source.columns().get(i).type().isText()) {
          reader.readAsString(shape.fields().get(i));
        }
      }
      while (next(reader, chunk)) {
        task.heartbeat();
        record.view(reader.fields(), Origins.of(chunk.number(), lines++));
        if (reader.notUtf8() < 0) {
          out.keep(nulls.clear(columns.of(record)));
          rows++;
        } else {
          String column = reader.columns().get(reader.notUtf8()).name();
          Supplier<Reject> explained =
              () ->
                  new Reject(
                      record.origin(),
                      Message.of("the string in column '%s' is not UTF-8", column),
                      null);
          out.noteMisfit(column, explained);
          out.reject(
              "wrong_type",
              record.origin(),
              1,
              row -> Fields.add(row, String.join(",", record.values())),
              explained);
        }
      }
    }
    return new ChunkCounts(chunk.number(), lines, rows, 0, 0, null);
  }

  private static boolean next(ParquetReader reader, Chunk chunk) throws IOException {
    try {
      return reader.next();
    } catch (IOException | RuntimeException e) {
      throw ParquetForms.damaged(chunk.input(), e);
    }
  }
}
