package tagjoin.core.parquet;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Utf8;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.Values;

/** Reads some flat columns of a Parquet file as rows. The others are not loaded. */
public final class ParquetRows {
  private final ParquetFile file;
  private final List<Pick> picks;
  private final MessageType loaded;
  private final @Nullable ColumnReader[] readers;
  private final Bytes fields = new Bytes();
  private final long end;
  private int nextGroup;
  private long nextRow;
  private long rowsLeftInGroup;
  private int notUtf8;

  /**
   * One field of the rows.
   *
   * @param column its position in the file; negative, or that of a nested column, for a null
   * @param type the file's own, or a string for plain bytes that are text
   */
  public record Pick(int column, ColumnType type) {
    boolean isRead() {
      return column >= 0 && type.kind() != ColumnType.Kind.NESTED;
    }
  }

  /** Reads every column and every row. */
  public ParquetRows(ParquetFile file) {
    this(
        file,
        IntStream.range(0, file.columns().size())
            .mapToObj(i -> new Pick(i, file.columns().get(i).type()))
            .toList(),
        0,
        Long.MAX_VALUE);
  }

  /** Reads the row groups whose first row's number is from {@code start} and before {@code end}. */
  public ParquetRows(ParquetFile file, List<Pick> picks, long start, long end) {
    this.file = file;
    this.picks = picks;
    this.end = end;
    this.loaded =
        new MessageType(
            file.schema().getName(),
            picks.stream()
                .filter(Pick::isRead)
                .map(pick -> file.schema().getType(pick.column()))
                .toList());
    this.readers = new ColumnReader[picks.size()];
    file.reader().setRequestedSchema(loaded);
    List<BlockMetaData> groups = file.reader().getRowGroups();
    while (nextGroup < groups.size() && nextRow < start) {
      nextRow += groups.get(nextGroup++).getRowCount();
    }
  }

  /** The number in the file, from 0, of the row that {@link #next} would read. */
  public long nextRow() {
    return nextRow;
  }

  /** The row's {@link Fields}. */
  public Bytes fields() {
    return fields;
  }

  /** A string field whose value in this row is not UTF-8, or -1. It was read as null. */
  public int notUtf8() {
    return notUtf8;
  }

  public boolean next() throws IOException {
    while (rowsLeftInGroup == 0) {
      if (nextGroup == file.reader().getRowGroups().size() || nextRow >= end) {
        return false;
      }
      load(nextGroup++);
    }
    rowsLeftInGroup--;
    nextRow++;
    fields.clear();
    notUtf8 = -1;
    for (int field = 0; field < readers.length; field++) {
      ColumnReader reader = readers[field];
      if (reader == null
          || reader.getCurrentDefinitionLevel() < reader.getDescriptor().getMaxDefinitionLevel()) {
        fields.add(Fields.END);
      } else {
        addValue(reader, field);
      }
      if (reader != null) {
        reader.consume();
      }
    }
    return true;
  }

  private void addValue(ColumnReader reader, int field) {
    ColumnType type = picks.get(field).type();
    if (!type.isText()) {
      Fields.add(
          fields,
          Values.format(type, file.times().asMeant(type, ParquetValues.read(reader, type))));
      return;
    }
    byte[] text = reader.getBinary().getBytesUnsafe();
    if (text.length == 0) {
      fields.add(Fields.EMPTY);
    } else if (Utf8.firstInvalid(text, 0, text.length) < 0) {
      fields.add(text);
    } else {
      notUtf8 = field;
    }
    fields.add(Fields.END);
  }

  private void load(int group) throws IOException {
    // The last group must not stay in memory beside this one.
    Arrays.fill(readers, null);
    rowsLeftInGroup = file.reader().getRowGroups().get(group).getRowCount();
    if (rowsLeftInGroup == 0 || loaded.getFieldCount() == 0) {
      return;
    }
    ColumnReadStoreImpl store =
        new ColumnReadStoreImpl(
            file.reader().readRowGroup(group),
            new GroupRecordConverter(loaded).getRootConverter(),
            loaded,
            file.reader().getFileMetaData().getCreatedBy());
    for (int field = 0; field < readers.length; field++) {
      if (picks.get(field).isRead()) {
        readers[field] =
            store.getColumnReader(
                loaded.getColumnDescription(
                    new String[] {file.schema().getFieldName(picks.get(field).column())}));
      }
    }
  }
}
