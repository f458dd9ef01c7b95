package tagjoin.core.parquet;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Utf8;
import tagjoin.core.storage.Retries;
import tagjoin.core.storage.SteadyInput;
import tagjoin.core.type.Column;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.Values;

/** Reads the flat columns of a Parquet file as rows. A nested column reads as null. */
public final class ParquetReader implements Closeable {
  private static final Set<String> CODECS =
      Set.of("UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4_RAW");

  private final ParquetFileReader file;
  private final MessageType flat;
  private final WriterTimes times;
  private final List<Column> columns;
  private final @Nullable ColumnReader[] readers;
  private final Bytes fields = new Bytes();
  private long rowsLeftInGroup;
  private int notUtf8;

  /** Reads the row groups whose middle lies between the bytes {@code start} and {@code end}. */
  public ParquetReader(FileSystem fs, Path path, long start, long end) throws IOException {
    file =
        ParquetFileReader.open(
            new Input(fs, Retries.reading(path, () -> fs.getFileStatus(path))),
            HadoopReadOptions.builder(fs.getConf())
                .withRange(start, end)
                .usePageChecksumVerification()
                .build());
    MessageType schema = file.getFileMetaData().getSchema();
    times =
        new WriterTimes(
            file.getFileMetaData().getCreatedBy(), file.getFileMetaData().getKeyValueMetaData());
    columns = new ArrayList<>(ParquetTypes.columnsOf(schema, times));
    flat = new MessageType(schema.getName(), flatPositions().mapToObj(schema::getType).toList());
    file.setRequestedSchema(flat);
    readers = new ColumnReader[columns.size()];
  }

  public List<Column> columns() {
    return columns;
  }

  /** Reads a column of plain bytes as UTF-8, which is how some writers store their strings. */
  public void readAsString(int column) {
    columns.set(column, Column.string(columns.get(column).name()));
  }

  /** A codec in the file for which there is no library here. */
  public Optional<String> unknownCodec() {
    return file.getFooter().getBlocks().stream()
        .flatMap(group -> group.getColumns().stream())
        .map(column -> column.getCodec().name())
        .filter(codec -> !CODECS.contains(codec))
        .findFirst();
  }

  /** The row's {@link Fields}. */
  public Bytes fields() {
    return fields;
  }

  /** A string column whose value in this row is not UTF-8, or -1. It was read as null. */
  public int notUtf8() {
    return notUtf8;
  }

  public boolean next() throws IOException {
    while (rowsLeftInGroup == 0) {
      if (!nextGroup()) {
        return false;
      }
    }
    rowsLeftInGroup--;
    fields.clear();
    notUtf8 = -1;
    for (int column = 0; column < readers.length; column++) {
      ColumnReader reader = readers[column];
      if (reader == null
          || reader.getCurrentDefinitionLevel() < reader.getDescriptor().getMaxDefinitionLevel()) {
        fields.add(Fields.END);
      } else {
        addValue(reader, column);
      }
      if (reader != null) {
        reader.consume();
      }
    }
    return true;
  }

  private void addValue(ColumnReader reader, int column) {
    ColumnType type = columns.get(column).type();
    if (!type.isText()) {
      Fields.add(
          fields, Values.format(type, times.asMeant(type, ParquetValues.read(reader, type))));
      return;
    }
    byte[] text = reader.getBinary().getBytesUnsafe();
    if (text.length == 0) {
      fields.add(Fields.EMPTY);
    } else if (Utf8.firstInvalid(text, 0, text.length) < 0) {
      fields.add(text);
    } else {
      notUtf8 = column;
    }
    fields.add(Fields.END);
  }

  private boolean nextGroup() throws IOException {
    PageReadStore group = file.readNextRowGroup();
    if (group == null) {
      return false;
    }
    ColumnReadStoreImpl store =
        new ColumnReadStoreImpl(
            group,
            new GroupRecordConverter(flat).getRootConverter(),
            flat,
            file.getFileMetaData().getCreatedBy());
    int[] positions = flatPositions().toArray();
    for (int i = 0; i < positions.length; i++) {
      readers[positions[i]] =
          store.getColumnReader(flat.getColumnDescription(new String[] {flat.getFieldName(i)}));
    }
    rowsLeftInGroup = group.getRowCount();
    return true;
  }

  private IntStream flatPositions() {
    return IntStream.range(0, columns.size())
        .filter(i -> columns.get(i).type().kind() != ColumnType.Kind.NESTED);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** Parquet's own adapter needs Hadoop 3.3, and would look for .crc files. */
  private record Input(FileSystem fs, FileStatus status) implements InputFile {
    @Override
    public long getLength() {
      return status.getLen();
    }

    @Override
    public SeekableInputStream newStream() throws IOException {
      FSDataInputStream in = SteadyInput.open(fs, status.getPath());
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
