package tagjoin.formats.parquet.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import tagjoin.data.type.Column;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.formats.parquet.schema.ParquetTypes;
import tagjoin.formats.parquet.schema.WriterTimes;

/**
 * Copies a part as a data file of an Iceberg table. The copy has the same pages, byte for byte. Its
 * footer has field ids, and it has one more column for each partition value that the part lacks.
 */
public final class PartCopy {
  private final List<Column> columns;
  private final List<Constant> constants;
  private final MessageType schema;
  private final Configuration conf;

  /** A column that has one value in every row: a String, an Integer or a Long. */
  public record Constant(Column column, Object value) {}

  /**
   * {@code ids} has the field id of each of the part's {@code columns}, and then of each constant.
   */
  public PartCopy(
      List<Column> columns, List<Constant> constants, List<Integer> ids, Configuration conf) {
    List<Type> fields =
        ParquetTypes.schemaOf(
                Stream.concat(columns.stream(), constants.stream().map(Constant::column))
                    .map(column -> column.type().isText() ? Column.string(column.name()) : column)
                    .toList())
            .getFields();
    this.columns = columns;
    this.constants = constants;
    this.schema =
        new MessageType(
            "tagjoin",
            IntStream.range(0, fields.size())
                .<Type>mapToObj(i -> fields.get(i).withId(ids.get(i)))
                .toList());
    this.conf = conf;
  }

  /** Writes the copy, closes it, and returns its footer. */
  public ParquetMetadata write(ParquetFile part, OutputStream out) throws IOException {
    ParquetProperties settings = ParquetProperties.builder().build();
    try (ParquetFileWriter file =
        new ParquetFileWriter(
            new StreamFile(out),
            schema,
            ParquetFileWriter.Mode.CREATE,
            Long.MAX_VALUE,
            0,
            null,
            settings)) {
      file.start();
      List<Long> groups = part.rowGroups();
      for (int group = 0; group < groups.size(); group++) {
        file.startBlock(groups.get(group));
        part.appendChunksTo(file, schema, group);
        if (!constants.isEmpty()) {
          addConstants(file, groups.get(group), settings);
        }
        file.endBlock();
      }
      file.end(WriterTimes.notesFor(columns));
      return file.getFooter();
    }
  }

  private void addConstants(ParquetFileWriter file, long rows, ParquetProperties settings)
      throws IOException {
    MessageType own =
        new MessageType(
            schema.getName(), schema.getFields().subList(columns.size(), schema.getFieldCount()));
    try (ColumnChunkPageWriteStore pages =
            new ColumnChunkPageWriteStore(
                new CodecFactory(conf, 0).getCompressor(CompressionCodecName.UNCOMPRESSED),
                own,
                settings.getAllocator(),
                settings.getColumnIndexTruncateLength());
        ColumnWriteStore store = settings.newColumnWriteStore(own, pages)) {
      List<Runnable> values =
          IntStream.range(0, constants.size())
              .mapToObj(
                  i ->
                      writing(
                          constants.get(i).value(), store.getColumnWriter(own.getColumns().get(i))))
              .toList();
      for (long row = 0; row < rows; row++) {
        values.forEach(Runnable::run);
        store.endRecord();
      }
      store.flush();
      pages.flushToFileWriter(file);
    }
  }

  private static Runnable writing(Object value, ColumnWriter column) {
    if (value instanceof Integer number) {
      return () -> column.write(number.intValue(), 0, 1);
    }
    if (value instanceof Long number) {
      return () -> column.write(number.longValue(), 0, 1);
    }
    Binary text = Binary.fromString((String) value);
    return () -> column.write(text, 0, 1);
  }
}
