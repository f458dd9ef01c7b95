package tagjoin.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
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
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowWriter;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.formats.parquet.read.ParquetRows;
import tagjoin.spec.Compression;
import tagjoin.storage.RawLocalDisk;
import tagjoin.storage.Storage;

/** The bulk reader and writer agree with parquet-java's. */
class ParquetPagesTest {
  private final Configuration conf = new Configuration();

  @TempDir Path folder;

  private Path file() {
    return folder.resolve("file");
  }

  private ExampleParquetWriter.Builder library(MessageType schema) {
    return ExampleParquetWriter.builder(new LocalOutputFile(file()))
        .withType(schema)
        .withConf(conf)
        .withWriteMode(ParquetFileWriter.Mode.OVERWRITE);
  }

  private static void write(RandomTable table, ExampleParquetWriter.Builder settings)
      throws IOException {
    try (ParquetWriter<Group> writer = settings.build()) {
      for (List<String> row : table.rows()) {
        writer.write(table.group(row));
      }
    }
  }

  private ParquetFile open() throws IOException {
    return new ParquetFile(RawLocalDisk.with(conf), Storage.local(file()));
  }

  /** The rows, which must be the same as text and in binary. */
  private List<List<String>> read() throws IOException {
    List<List<String>> rows = read(false);
    assertThat(read(true)).isEqualTo(rows);
    return rows;
  }

  private List<List<String>> read(boolean binary) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    try (ParquetFile file = open()) {
      ParquetRows reader = new ParquetRows(file, binary);
      while (reader.next()) {
        rows.add(RandomTable.valuesOf(reader.row()));
      }
    }
    return rows;
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
  void readsEitherVersionInAnyEncodingAndPageSize(int seed) throws IOException {
    Random random = new Random(seed);
    RandomTable table = RandomTable.of(3000, random);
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

    assertThat(read()).isEqualTo(table.rows());
  }

  @ParameterizedTest
  @CsvSource({
    "1, 0, 100000",
    "2, 1, 100000",
    "3, 3000, 10000",
    "4, 3000, 200000",
    "5, 21000, 100000000",
    "6, 21000, 1000000"
  })
  void libraryReadsWhatIsWrittenAndFindsTrueBoundsForEachPage(int seed, int count, long memory)
      throws IOException {
    RandomTable table = RandomTable.of(count, new Random(seed));
    try (RowWriter out =
        new ParquetParts(Compression.SNAPPY, table.columns(), conf)
            .create(Files.newOutputStream(file()), memory)) {
      for (List<String> row : table.rows()) {
        out.accept(Row.of(row));
      }
    }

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

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void stringThatIsNotUtf8IsNullAndNamed(boolean dictionary) throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { required int32 n; required binary s (STRING); }");
    try (ParquetWriter<Group> writer = library(schema).withDictionaryEncoding(dictionary).build()) {
      for (int n = 0; n < 3000; n++) {
        writer.write(
            new SimpleGroup(schema)
                .append("n", n)
                .append(
                    "s",
                    Binary.fromConstantByteArray(
                        n % 1500 == 7 ? new byte[] {'a', (byte) 0xFF} : new byte[n % 2])));
      }
    }
    List<List<String>> named = new ArrayList<>();
    try (ParquetFile file = open()) {
      ParquetRows reader = new ParquetRows(file, false);
      while (reader.next()) {
        if (reader.typeMismatches().equals(List.of(new ParquetRows.TypeMismatch(1, null)))) {
          named.add(RandomTable.valuesOf(reader.row()));
        }
      }
    }
    assertThat(named).containsExactly(Arrays.asList("7", null), Arrays.asList("1507", null));
  }

  /**
   * With no checksums, the damage reaches the decoders. Only the library's own may throw what they
   * like.
   */
  @Test
  void damagedPagesGiveWholeRowsOrARefusal() throws IOException {
    Random random = new Random(1);
    RandomTable table = RandomTable.of(300, random);
    write(
        table,
        library(table.schema()).withPageWriteChecksumEnabled(false).withPageRowCountLimit(100));
    byte[] whole = Files.readAllBytes(file());
    long pagesEnd;
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file()))) {
      pagesEnd = reader.getRowGroups().get(0).getCompressedSize();
    }
    int refused = 0;
    for (int round = 0; round < 800; round++) {
      byte[] damaged = whole.clone();
      for (int i = 0; i < 3; i++) {
        damaged[4 + random.nextInt((int) pagesEnd)] = (byte) random.nextInt();
      }
      Files.write(file(), damaged);
      try {
        assertThat(read(round % 2 == 0))
            .hasSize(300)
            .allMatch(row -> row.size() == table.columns().size());
      } catch (IOException expected) {
        refused++;
      } catch (RuntimeException e) {
        assertThat(
                Arrays.stream(e.getStackTrace())
                    .map(StackTraceElement::getClassName)
                    .filter(name -> !name.startsWith("j"))
                    .findFirst()
                    .orElse(""))
            .as("%s", e)
            .doesNotStartWith("tagjoin.");
      }
    }
    assertThat(refused).isGreaterThan(100);
  }
}
