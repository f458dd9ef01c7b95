package tagjoin.ingest;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.formats.parquet.write.PartWriter;
import tagjoin.spec.Compression;

/** Makes Parquet files, with our writer or with parquet-java's. */
final class ParquetFiles {
  private ParquetFiles() {}

  static byte[] ours(
      List<Column> columns, List<List<String>> rows, Compression compression, long groupBytes)
      throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (PartWriter writer =
        new PartWriter(columns, compression, file, groupBytes, new Configuration(false))) {
      for (List<String> values : rows) {
        Bytes fields = new Bytes();
        values.forEach(value -> Fields.add(fields, value.isEmpty() ? null : value));
        writer.accept(new Row().view(fields, 0));
      }
    }
    return file.toByteArray();
  }

  /** The one row {@code n, vn}. The codec changes from one number to the next. */
  static byte[] numbered(int n) throws IOException {
    List<Compression> codecs = List.of(Compression.SNAPPY, Compression.GZIP, Compression.ZSTD);
    return ours(
        List.of(new Column("k", ColumnType.STRING), new Column("v", ColumnType.STRING)),
        List.of(List.of("" + n, "v" + n)),
        codecs.get(n % codecs.size()),
        1 << 20);
  }

  /** Each value is an Integer, a Long or a String. */
  static byte[] theirs(
      Path file,
      String fields,
      List<? extends List<?>> rows,
      UnaryOperator<ExampleParquetWriter.Builder> settings)
      throws IOException {
    MessageType schema = MessageTypeParser.parseMessageType("message t {" + fields + "}");
    try (ParquetWriter<Group> writer =
        settings
            .apply(ExampleParquetWriter.builder(new LocalOutputFile(file)).withType(schema))
            .build()) {
      for (List<?> values : rows) {
        Group row = new SimpleGroup(schema);
        for (int i = 0; i < values.size(); i++) {
          if (values.get(i) instanceof Integer number) {
            row.add(i, number.intValue());
          } else if (values.get(i) instanceof Long number) {
            row.add(i, number.longValue());
          } else {
            row.add(i, (String) values.get(i));
          }
        }
        writer.write(row);
      }
    }
    return Files.readAllBytes(file);
  }
}
