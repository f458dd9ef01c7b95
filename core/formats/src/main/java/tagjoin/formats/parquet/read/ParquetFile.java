package tagjoin.formats.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.BestEffort;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.FlatField;
import tagjoin.formats.parquet.schema.ParquetTypes;
import tagjoin.formats.parquet.schema.WriterTimes;
import tagjoin.storage.Retries;
import tagjoin.storage.RetryingInput;

/** An open Parquet file, and what its footer says. {@link ParquetBatches} reads the rows. */
public final class ParquetFile implements Closeable {
  private static final Set<String> CODECS =
      Set.of("UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4_RAW");
  private static final int TYPICAL_PAGE_BYTES = 1 << 20;

  /** About how many times its stored size a dictionary takes as text. */
  private static final int DICTIONARY_GROWTH = 4;

  private final SeekableInputStream stream;
  private final ParquetFileReader reader;
  private final Set<Integer> encrypted;
  private final WriterTimes times;
  private final List<FlatField<Type>> fields;
  private final List<Column> columns;

  /** The position of each column, by the names of the fields that lead to it. */
  private final Map<List<String>, Integer> positions = new HashMap<>();

  /**
   * What the footer says of one column's values.
   *
   * @param memory about how much reading its largest row group takes
   */
  public record Content(boolean allNull, long memory) {}

  /**
   * Thrown for a file that is encrypted so that even its columns cannot be listed without a key.
   */
  public static final class Encrypted extends IOException {
    private static final long serialVersionUID = 1;

    Encrypted() {
      super("it is encrypted");
    }
  }

  public ParquetFile(FileSystem fs, Path path) throws IOException {
    Input input = new Input(fs, Retries.reading(path, () -> fs.getFileStatus(path)));
    ParquetReadOptions options =
        HadoopReadOptions.builder(fs.getConf())
            .usePageChecksumVerification()
            .withCodecFactory(new PageCodecs(fs.getConf()))
            .build();
    stream = input.newStream();
    try {
      ParquetFooter footer =
          ParquetFooter.read(stream, input.getLength(), new ParquetMetadataConverter(options));

      reader = ParquetFileReader.open(input, footer.metadata(), options, stream);
      times =
          new WriterTimes(
              createdBy(), schema().getName(), reader.getFileMetaData().getKeyValueMetaData());
      fields = ParquetTypes.fieldsOf(schema());
      columns = ParquetTypes.columnsOf(fields, times);
      for (int column = 0; column < fields.size(); column++) {
        positions.put(pathOf(column), column);
      }
      encrypted = footer.encrypted().stream().map(this::columnOf).collect(Collectors.toSet());
    } catch (IOException | RuntimeException failure) {
      BestEffort.after(failure, stream::close);
      throw failure;
    }
  }

  /** Whether reading this one of the {@link #columns} would take a key. */
  public boolean isEncrypted(int column) {
    return encrypted.contains(column);
  }

  /** The writer's time zone, if this column's values depend on it and Java does not know it. */
  public Optional<String> unknownZone(int column) {
    return times.unknownZoneOf(columns.get(column).type());
  }

  /** See {@link WriterTimes#clockOf}. */
  public Optional<String> clockOf(int column) {
    return times.clockOf(columns.get(column).type());
  }

  public List<Column> columns() {
    return columns;
  }

  public boolean hasStructs() {
    return fields.stream().anyMatch(FlatField::isInAStruct);
  }

  /** Whether its writer numbered the fields, as Iceberg's do. */
  public boolean hasFieldIds() {
    return schema().getFields().stream().anyMatch(field -> field.getId() != null);
  }

  /** The position among the {@link #columns} of the field with this id, or -1. */
  public int columnWithId(int id) {
    return IntStream.range(0, fields.size())
        .filter(column -> new Type.ID(id).equals(fields.get(column).field().getId()))
        .findFirst()
        .orElse(-1);
  }

  List<String> pathOf(int column) {
    return fields.get(column).path().stream().map(Type::getName).toList();
  }

  /** The column that a leaf belongs to. A list or a map may have several leaves. */
  private int columnOf(List<String> leaf) {
    Integer column = positions.get(leaf);
    return column != null ? column : columnOf(leaf.subList(0, leaf.size() - 1));
  }

  private int columnOf(ColumnChunkMetaData chunk) {
    return columnOf(chunk.getPath().toList());
  }

  /** The schema of a file that has only these columns. */
  MessageType schemaOf(IntStream some) {
    Map<String, Type> top = new LinkedHashMap<>();
    some.mapToObj(fields::get)
        .map(FlatField::path)
        .forEach(path -> top.merge(path.get(0).getName(), alone(path), ParquetFile::union));
    return new MessageType(schema().getName(), List.copyOf(top.values()));
  }

  /** The first field of a path, with nothing in it but the rest of that path. */
  private static Type alone(List<Type> path) {
    return path.size() == 1
        ? path.get(0)
        : path.get(0).asGroupType().withNewFields(alone(path.subList(1, path.size())));
  }

  private static Type union(Type one, Type other) {
    return new MessageType("", one).union(new MessageType("", other)).getType(0);
  }

  public long rows() {
    return reader.getRecordCount();
  }

  /** The number of the row nearest to {@code row} that starts a row group or follows the last. */
  public long groupStartNear(long row) {
    long start = 0;
    for (BlockMetaData group : reader.getRowGroups()) {
      if (start + group.getRowCount() / 2 >= row) {
        break;
      }
      start += group.getRowCount();
    }
    return start;
  }

  public void appendTo(ParquetFileWriter other) throws IOException {
    reader.appendTo(other);
  }

  /**
   * Adds one row group's chunks to the group that {@code other} has started, without decoding them.
   * Its first columns must be this file's.
   */
  public void appendChunksTo(ParquetFileWriter other, MessageType theirs, int group)
      throws IOException {
    List<ColumnChunkMetaData> chunks = reader.getRowGroups().get(group).getColumns();
    for (int column = 0; column < chunks.size(); column++) {
      other.appendColumnChunk(
          theirs.getColumns().get(column), stream, chunks.get(column), null, null, null);
    }
  }

  /** The number of rows in each row group. */
  public List<Long> rowGroups() {
    return reader.getRowGroups().stream().map(BlockMetaData::getRowCount).toList();
  }

  /** A codec in the file for which there is no library here. */
  public Optional<String> unknownCodec() {
    return columnChunks().stream()
        .map(column -> column.getCodec().name())
        .filter(codec -> !CODECS.contains(codec))
        .findFirst();
  }

  /**
   * The whole-file statistics of each leaf column by its path, except in the {@code skipped}
   * columns. Unlike those of a row group, they do not depend on the order of the rows. A leaf is
   * left out if any of its column chunks lacks statistics.
   */
  public Map<String, Statistics<?>> statisticsOutside(Set<String> skipped) {
    Map<String, Statistics<?>> merged = new TreeMap<>();
    Set<String> lacking = new HashSet<>();
    for (ColumnChunkMetaData chunk : columnChunks()) {
      String path = chunk.getPath().toDotString();
      Statistics<?> own = chunk.getStatistics();
      if (skipped.contains(columns.get(columnOf(chunk)).name())
          || own == null
          || (!own.hasNonNullValue() && own.getNumNulls() != chunk.getValueCount())) {
        lacking.add(path);
      } else {
        merged
            .computeIfAbsent(path, first -> Statistics.createStats(chunk.getPrimitiveType()))
            .mergeStatistics(own);
      }
    }
    merged.keySet().removeAll(lacking);
    return merged;
  }

  /**
   * Describes the file's writer, schema, key-value metadata, row groups, codecs and encodings. If
   * two files agree in these, the same rows give the same bytes.
   */
  public String howItWasWritten() {
    return createdBy()
        + schema()
        + new TreeMap<>(reader.getFileMetaData().getKeyValueMetaData())
        + reader.getRowGroups().stream()
            .map(
                group ->
                    group.getRowCount()
                        + " "
                        + group.getColumns().stream()
                            .map(
                                chunk ->
                                    chunk.getCodec() + " " + new TreeSet<>(chunk.getEncodings()))
                            .toList())
            .toList();
  }

  /** A checksum of each column's size and statistics, for each row group. */
  public long statisticsChecksum() {
    CRC32C crc = new CRC32C();
    for (ColumnChunkMetaData chunk : columnChunks()) {
      Statistics<?> statistics = chunk.getStatistics();
      Object nulls = statistics == null ? "" : statistics.getNumNulls();
      crc.update((chunk.getPath() + " " + chunk.getTotalSize() + " " + nulls).getBytes(UTF_8));
      if (statistics != null && statistics.hasNonNullValue()) {
        crc.update(statistics.getMinBytes());
        crc.update(statistics.getMaxBytes());
      }
    }
    return crc.getValue();
  }

  /** The {@link Content} of each of the {@link #columns}. */
  public List<Content> contents() {
    boolean[] filled = new boolean[columns.size()];
    long[] memory = new long[columns.size()];
    for (ColumnChunkMetaData chunk : columnChunks()) {
      int column = columnOf(chunk);
      if (columns.get(column).type().kind() == ColumnType.Kind.NESTED) {
        filled[column] = true;
        continue;
      }
      boolean typeless =
          chunk.getPrimitiveType().getLogicalTypeAnnotation()
              instanceof LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
      filled[column] |= !typeless && mayHaveValues(chunk);
      // A row group is loaded whole while still compressed, and then decompressed a page at a
      // time.
      long page = Math.min(chunk.getTotalUncompressedSize(), TYPICAL_PAGE_BYTES);
      long dictionary =
          chunk.hasDictionaryPage() ? chunk.getFirstDataPageOffset() - chunk.getStartingPos() : 0;
      long needed = chunk.getTotalSize() + page + DICTIONARY_GROWTH * Math.max(0, dictionary);
      memory[column] = Math.max(memory[column], needed);
    }
    return IntStream.range(0, columns.size())
        .mapToObj(i -> new Content(!filled[i], memory[i]))
        .toList();
  }

  /** False if the statistics show that a column has only nulls, in each leaf of a list or a map. */
  public boolean mayHaveValuesIn(int column) {
    return columnChunks().stream()
        .anyMatch(chunk -> columnOf(chunk) == column && mayHaveValues(chunk));
  }

  private static boolean mayHaveValues(ColumnChunkMetaData chunk) {
    return chunk.getStatistics() == null
        || chunk.getStatistics().getNumNulls() != chunk.getValueCount();
  }

  private List<ColumnChunkMetaData> columnChunks() {
    return reader.getRowGroups().stream().flatMap(group -> group.getColumns().stream()).toList();
  }

  @Nullable String createdBy() {
    return reader.getFileMetaData().getCreatedBy();
  }

  ParquetFileReader reader() {
    return reader;
  }

  WriterTimes times() {
    return times;
  }

  MessageType schema() {
    return reader.getFileMetaData().getSchema();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  /** Parquet's own adapter needs Hadoop 3.3, and would look for .crc files. */
  private record Input(FileSystem fs, FileStatus status) implements InputFile {
    @Override
    public long getLength() {
      return status.getLen();
    }

    @Override
    public SeekableInputStream newStream() throws IOException {
      FSDataInputStream in = RetryingInput.open(fs, status.getPath());
      return new DelegatingSeekableInputStream(in) {
        @Override
        public long getPos() throws IOException {
          return in.getPos();
        }

        @Override
        public void seek(long position) throws IOException {
          in.seek(position);
        }
      };
    }

    @Override
    public String toString() {
      return "the file";
    }
  }
}
