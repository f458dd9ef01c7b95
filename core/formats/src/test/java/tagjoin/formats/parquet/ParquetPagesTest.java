package tagjoin.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.column.BatchRows;
import tagjoin.data.column.CellHasher;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowWriter;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.formats.parquet.read.ParquetBatches;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.spec.Compression;
import tagjoin.storage.Storage;

/** The bulk reader and writer agree with parquet-java's. */
class ParquetPagesTest extends ParquetPages {

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
  void readsEitherVersionInAnyEncodingAndPageSize(int seed) throws IOException {
    Random random = new Random(seed);
    RandomTable table = RandomTable.of(3000, random);
    write(table, seed, random);
    assertThat(read()).isEqualTo(table.rows());
  }

  @ParameterizedTest
  @CsvSource({"1, 0, 100000", "2, 1, 100000", "3, 3000, 10000", "4, 3000, 200000"})
  void libraryReadsWhatIsWrittenAndFindsTrueBoundsForEachPage(int seed, int count, long memory)
      throws IOException {
    writeAndCheck(seed, count, memory);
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
      new ParquetBatches(file, false)
          .readInto(
              batch -> {
                for (int row = 0; row < batch.rows(); row++) {
                  if (batch.mayHaveMismatches()
                      && batch.column(1).cellOf(row) == ColumnCells.NOT_UTF8) {
                    named.add(RandomTable.valuesOf(batch.row(row, new Bytes(), new Row())));
                  }
                }
              });
    }
    assertThat(named).containsExactly(Arrays.asList("7", null), Arrays.asList("1507", null));
  }

  @Test
  void twentyThousandNumbersStayInTheDictionary() throws IOException {
    List<Column> columns = List.of(new Column("n", new ColumnType(ColumnType.Kind.INTEGER, 64, 0)));
    Random random = new Random(1);
    try (RowWriter out =
        new ParquetParts(Compression.NONE, columns, new Configuration())
            .create(Files.newOutputStream(file()), 100_000_000)) {
      for (int i = 0; i < 100_000; i++) {
        out.accept(Row.of(List.of(Integer.toString(random.nextInt(20_000)))));
      }
    }
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file()))) {
      assertThat(
              reader
                  .getRowGroups()
                  .get(0)
                  .getColumns()
                  .get(0)
                  .getEncodingStats()
                  .hasNonDictionaryEncodedPages())
          .isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 100000", "2, 100000000", "3, 10000"})
  void columnsThatPassThroughAreWrittenAsRowsWouldBe(int seed, long memory) throws IOException {
    passThroughAndCheck(seed, 1500, memory);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void rangeGivesJustItsRowsWithTheirOriginsHoweverItIsCut(int seed) throws IOException {
    Random random = new Random(seed);
    RandomTable table = RandomTable.of(2000, random);
    write(table, seed, random);
    List<Integer> columns = IntStream.range(0, table.columns().size()).boxed().toList();
    ParquetRange range =
        new ParquetRange(
            Storage.local(file()), "file", columns, new ParquetBatches.Rows(300, 1900, 7), 0, 1000);
    List<List<String>> rows = new ArrayList<>();
    try (RangeReader reader = new RangeReader(new Configuration())) {
      for (ParquetRange part : range.cut(150)) {
        reader.read(
            part,
            new BatchRows(
                Block.rowsTo(
                    row -> {
                      assertThat(row.origin()).isEqualTo(7 + rows.size());
                      rows.add(RandomTable.valuesOf(row));
                    })));
      }
    }
    assertThat(range.cut(150)).hasSize(7);
    assertThat(rows).isEqualTo(table.rows().subList(300, 1900));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void rowHasOneHashAsTextAsCellsAndInItsBatch(int seed) throws IOException {
    Random random = new Random(seed);
    RandomTable table = RandomTable.of(1000, random);
    write(table, seed, random);
    int width = table.columns().size();
    CellHasher hasher =
        new CellHasher(
            IntStream.range(0, width)
                .mapToObj(i -> new CellHasher.Cell(i, i, table.columns().get(i).type()))
                .toList(),
            width);
    List<Long> inBatches = new ArrayList<>();
    List<Long> asCells = new ArrayList<>();
    BatchRows rows = new BatchRows(Block.rowsTo(row -> asCells.add(hasher.sumOf(row))));
    try (ParquetFile file = open()) {
      new ParquetBatches(file, true)
          .readInto(
              batch -> {
                Arrays.stream(hasher.sumsOf(batch)).forEach(inBatches::add);
                rows.accept(batch);
              });
    }
    assertThat(inBatches)
        .isEqualTo(asCells)
        .isEqualTo(table.rows().stream().map(Row::of).map(hasher::sumOf).toList());
    assertThat(new HashSet<>(inBatches)).hasSameSizeAs(new HashSet<>(table.rows()));
  }

  @Test
  void columnOfDistinctValuesGetsNoDictionaryAfterItsFirstRowGroup() throws IOException {
    List<Column> columns = List.of(Column.string("id"), Column.string("colour"));
    try (RowWriter out =
        new ParquetParts(Compression.NONE, columns, new Configuration())
            .create(Files.newOutputStream(file()), 100_000)) {
      for (int i = 0; i < 30_000; i++) {
        out.accept(Row.of(List.of("id " + i, "colour " + i % 3)));
      }
    }

    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file()))) {
      assertThat(
              reader.getRowGroups().stream()
                  .skip(1)
                  .map(
                      group ->
                          group.getColumns().stream()
                              .map(chunk -> chunk.getEncodingStats().hasDictionaryPages())
                              .toList()))
          .isNotEmpty()
          .containsOnly(List.of(false, true));
    }
  }
}
