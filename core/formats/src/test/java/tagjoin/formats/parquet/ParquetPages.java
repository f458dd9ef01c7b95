package tagjoin.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ColumnIndexValidator;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.column.BatchRows;
import tagjoin.data.column.ColumnWriter;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowWriter;
import tagjoin.formats.parquet.read.ParquetBatches;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.spec.Compression;
import tagjoin.storage.RawLocalDisk;
import tagjoin.storage.Storage;

/** What the tests share in which the bulk reader and writer must agree with parquet-java's. */
abstract class ParquetPages {
  private final Configuration conf = new Configuration();

  @TempDir Path folder;

  Path file() {
    return folder.resolve("file");
  }

  ExampleParquetWriter.Builder library(MessageType schema) {
    return ExampleParquetWriter.builder(new LocalOutputFile(file()))
        .withType(schema)
        .withConf(conf)
        .withWriteMode(ParquetFileWriter.Mode.OVERWRITE);
  }

  static void write(RandomTable table, ExampleParquetWriter.Builder settings) throws IOException {
    try (ParquetWriter<Group> writer = settings.build()) {
      for (List<String> row : table.rows()) {
        writer.write(table.group(row));
      }
    }
  }

  /** Has the library write the table, with the version, encodings and sizes that a seed picks. */
  void write(RandomTable table, int seed, Random random) throws IOException {
    write(
        table,
        library(table.schema())
            .withWriterVersion(
                seed % 2 == 0
                    ? ParquetProperties.WriterVersion.PARQUET_1_0
                    : ParquetProperties.WriterVersion.PARQUET_2_0)
            .withDictionaryEncoding(seed % 3 > 0)
            .withByteStreamSplitEncoding(seed % 4 == 0)
            .withDictionaryPageSize(64 << random.nextInt(10))
            .withPageSize(64 << random.nextInt(10))
            .withMinRowCountForPageSizeCheck(1)
            .withRowGroupRowCountLimit(700 + random.nextInt(3000))
            .withCompressionCodec(
                seed % 5 == 0 ? CompressionCodecName.SNAPPY : CompressionCodecName.UNCOMPRESSED));
  }

  ParquetFile open() throws IOException {
    return new ParquetFile(RawLocalDisk.with(conf), Storage.local(file()));
  }

  /** The rows, which must be the same as text and in binary. */
  List<List<String>> read() throws IOException {
    List<List<String>> rows = read(false);
    assertThat(read(true)).isEqualTo(rows);
    return rows;
  }

  List<List<String>> read(boolean binary) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    try (ParquetFile file = open()) {
      new ParquetBatches(file, binary)
          .readInto(new BatchRows(Block.rowsTo(row -> rows.add(RandomTable.valuesOf(row)))));
    }
    return rows;
  }

  /** The library must read what is written, and find true bounds for each page. */
  void writeAndCheck(int seed, int count, long memory) throws IOException {
    RandomTable table = RandomTable.of(count, new Random(seed));
    try (RowWriter out =
        new ParquetParts(Compression.SNAPPY, table.columns(), conf)
            .create(Files.newOutputStream(file()), memory)) {
      for (List<String> row : table.rows()) {
        out.accept(Row.of(row));
      }
    }

    check(table);
  }

  /**
   * Does the same where most columns pass through from batches, and rows are left out or repeated.
   */
  void passThroughAndCheck(int seed, int count, long memory) throws IOException {
    Random random = new Random(seed);
    RandomTable table = RandomTable.of(count, random);
    write(table, seed, random);
    int[] sources =
        IntStream.range(0, table.columns().size())
            .map(i -> random.nextInt(8) == 0 ? -1 : i)
            .toArray();
    List<List<String>> written = new ArrayList<>();
    Path copy = folder.resolve("copy");
    try (ParquetFile file = open();
        ColumnWriter out =
            new ParquetParts(Compression.SNAPPY, table.columns(), conf)
                .create(Files.newOutputStream(copy), memory)) {
      BatchRows narrow =
          new BatchRows(
              Block.rowsTo(
                  row -> {
                    for (int times = random.nextInt(3); times > 0; times--) {
                      out.accept(row);
                      written.add(table.rows().get((int) row.origin()));
                    }
                  }),
              IntStream.of(sources).filter(i -> i >= 0).toArray());
      new ParquetBatches(file, true)
          .readInto(
              batch -> {
                out.takeFrom(new ColumnWriter.PassThrough(batch, sources));
                narrow.accept(batch);
                out.takeFrom(null);
                // A whole row may come between two batches.
                Row whole = batch.row(0, new Bytes(), new Row());
                out.accept(whole);
                written.add(table.rows().get((int) whole.origin()));
              });
    }
    Files.move(copy, file(), StandardCopyOption.REPLACE_EXISTING);
    check(new RandomTable(table.columns(), written));
  }

  private void check(RandomTable table) throws IOException {
    List<Group> groups = new ArrayList<>();
    try (ParquetReader<Group> reader =
        ParquetReader.builder(new GroupReadSupport(), Storage.local(file()))
            .withConf(conf)
            .usePageChecksumVerification()
            .build()) {
      for (Group group = reader.read(); group != null; group = reader.read()) {
        groups.add(group);
      }
    }
    assertThat(groups.stream().map(Group::toString).toList())
        .isEqualTo(table.rows().stream().map(row -> table.group(row).toString()).toList());
    assertThat(read()).isEqualTo(table.rows());
    assertThat(ColumnIndexValidator.checkContractViolations(new LocalInputFile(file()))).isEmpty();
    checkStatistics(groups);
  }

  private void checkStatistics(List<Group> rows) throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file()))) {
      int first = 0;
      for (BlockMetaData block : reader.getRowGroups()) {
        List<Group> own = rows.subList(first, first + (int) block.getRowCount());
        first += own.size();
        for (int i = 0; i < block.getColumns().size(); i++) {
          Statistics<?> stored = block.getColumns().get(i).getStatistics();
          Statistics<?> wanted = statisticsOf(own, i, stored.type());
          assertThat(stored.getNumNulls()).isEqualTo(wanted.getNumNulls());
          if (!List.of("DOUBLE", "FLOAT", "INT96")
              .contains(stored.type().getPrimitiveTypeName().name())) {
            assertThat(stored.toString()).isEqualTo(wanted.toString());
          }
        }
      }
    }
  }

  private static Statistics<?> statisticsOf(List<Group> rows, int column, PrimitiveType field) {
    Statistics<?> all = Statistics.createStats(field);
    for (Group row : rows) {
      if (row.getFieldRepetitionCount(column) == 0) {
        all.incrementNumNulls();
        continue;
      }
      switch (field.getPrimitiveTypeName()) {
        case INT32 -> all.updateStats(row.getInteger(column, 0));
        case INT64 -> all.updateStats(row.getLong(column, 0));
        case DOUBLE -> all.updateStats(row.getDouble(column, 0));
        case FLOAT -> all.updateStats(row.getFloat(column, 0));
        case INT96 -> all.updateStats(row.getInt96(column, 0));
        case BOOLEAN -> all.updateStats(row.getBoolean(column, 0));
        default -> all.updateStats(row.getBinary(column, 0));
      }
    }
    return all;
  }
}
