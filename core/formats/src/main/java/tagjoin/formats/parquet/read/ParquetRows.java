package tagjoin.formats.parquet.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Row;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.ValueCodec;
import tagjoin.formats.parquet.page.ColumnCells;

/**
 * Reads some flat columns of a Parquet file as rows. The other columns are not loaded.
 *
 * <ol>
 *   <li>One row group is loaded at a time.
 *   <li>Each column's {@link ChunkReader} decodes a batch of values to cells.
 *   <li>{@link RowAssembly} turns those columns into rows, which {@link #next} hands out one by
 *       one.
 * </ol>
 */
public final class ParquetRows {
  /** A batch has about this many cells, so that they stay in the processor's cache. */
  private static final int BATCH_CELLS = 1 << 13;

  private static final int MOST_BATCH_ROWS = 1 << 10;

  private final ParquetFile file;
  private final @Nullable ChunkReader[] fields;
  private final List<ChunkReader> loaded = new ArrayList<>();
  private final int batch;
  private final RowAssembly assembly;
  private final Row row = new Row();
  private final long end;

  private int nextGroup;
  private long nextRow;
  private long rowsLeftInGroup;
  private int built;
  private int handedOut;
  private boolean mayHaveMismatches;

  /**
   * Maps a column of the file to one field of the rows.
   *
   * @param column its position in the file; negative, or that of a nested column, for a null
   * @param type the file's own, or a string for plain bytes that are text
   * @param binary whether typed values become binary cells, and not text
   */
  public record ColumnMapping(int column, ColumnType type, boolean binary) {
    public boolean isRead() {
      return column >= 0 && type.kind() != ColumnType.Kind.NESTED;
    }
  }

  /**
   * A value that does not fit its field's type.
   *
   * @param spelling "infinity" or "-infinity" for a date or timestamp, and null for a string that
   *     is not UTF-8
   */
  public record TypeMismatch(int field, @Nullable String spelling) {}

  /**
   * Reads every column and every row of a file that tagjoin wrote, where no date or timestamp is
   * infinite.
   */
  public ParquetRows(ParquetFile file, boolean binary) {
    this(
        file,
        IntStream.range(0, file.columns().size())
            .mapToObj(i -> new ColumnMapping(i, file.columns().get(i).type(), binary))
            .toList(),
        0,
        Long.MAX_VALUE,
        false);
  }

  /**
   * Reads the row groups whose first row's number is from {@code start} and before {@code end}.
   *
   * @param findsInfinity whether the number that writers store for infinity is a {@link
   *     TypeMismatch}
   */
  public ParquetRows(
      ParquetFile file, List<ColumnMapping> mappings, long start, long end, boolean findsInfinity) {
    this.file = file;
    this.end = end;
    this.batch = Math.min(MOST_BATCH_ROWS, 1 + BATCH_CELLS / Math.max(1, mappings.size()));
    this.fields = new ChunkReader[mappings.size()];
    this.assembly = new RowAssembly(fields, batch);
    MessageType wanted =
        new MessageType(
            file.schema().getName(),
            mappings.stream()
                .filter(ColumnMapping::isRead)
                .map(each -> file.schema().getType(each.column()))
                .toList());
    file.reader().setRequestedSchema(wanted);
    for (int field = 0; field < fields.length; field++) {
      ColumnMapping mapping = mappings.get(field);
      if (mapping.isRead()) {
        String[] path = {file.schema().getFieldName(mapping.column())};
        ColumnType type = mapping.type();
        long infinity = findsInfinity ? file.times().infinityOf(type) : 0;
        StoredColumn column =
            new StoredColumn(
                wanted.getColumnDescription(path),
                type,
                ValueCodec.of(type),
                mapping.binary(),
                file.times(),
                file.createdBy(),
                infinity);
        ChunkReader reader = new ChunkReader(column, batch);
        fields[field] = reader;
        loaded.add(reader);
      }
    }
    List<BlockMetaData> groups = file.reader().getRowGroups();
    while (nextGroup < groups.size() && nextRow < start) {
      nextRow += groups.get(nextGroup++).getRowCount();
    }
  }

  /** The number in the file, from 0, of the row that {@link #next} would read. */
  public long nextRow() {
    return nextRow;
  }

  /** The current row, which is valid until {@link #next} is called. */
  public Row row() {
    return row;
  }

  /** The fields of this row that were read as null, since their values do not fit their types. */
  public List<TypeMismatch> typeMismatches() {
    if (!mayHaveMismatches) {
      return List.of();
    }
    List<TypeMismatch> mismatches = new ArrayList<>();
    for (int field = 0; field < fields.length; field++) {
      ChunkReader column = fields[field];
      long cell =
          column == null
              ? ColumnCells.NULL
              : column.cells().all()[column.next() - built + handedOut - 1];
      if (cell == ColumnCells.NOT_UTF8) {
        mismatches.add(new TypeMismatch(field, null));
      } else if (cell == ColumnCells.INFINITY || cell == ColumnCells.NEGATIVE_INFINITY) {
        mismatches.add(
            new TypeMismatch(field, cell == ColumnCells.INFINITY ? "infinity" : "-infinity"));
      }
    }
    return mismatches;
  }

  public boolean next() throws IOException {
    if (handedOut == built && !buildMore()) {
      return false;
    }
    nextRow++;
    assembly.row(handedOut++, row);
    return true;
  }

  private boolean buildMore() throws IOException {
    while (rowsLeftInGroup == 0) {
      if (nextGroup == file.reader().getRowGroups().size() || nextRow >= end) {
        return false;
      }
      load(nextGroup++);
    }
    // A page may end anywhere. Reading up to the same row brings the columns back in step.
    int wanted = (int) (1 + (rowsLeftInGroup - 1) % batch);
    int available = wanted;
    for (ChunkReader column : loaded) {
      available = Math.min(available, column.available(wanted));
      mayHaveMismatches |= column.cells().mayHaveMismatches();
    }
    built = assembly.build(available);
    handedOut = 0;
    rowsLeftInGroup -= built;
    return true;
  }

  private void load(int group) throws IOException {
    // The last group must not stay in memory beside this one.
    loaded.forEach(ChunkReader::release);
    rowsLeftInGroup = file.reader().getRowGroups().get(group).getRowCount();
    if (rowsLeftInGroup < 0) {
      throw new IOException("a row group has a negative row count");
    }
    if (rowsLeftInGroup > 0 && !loaded.isEmpty()) {
      PageReadStore pages = file.reader().readRowGroup(group);
      for (ChunkReader column : loaded) {
        column.start(pages);
      }
    }
  }
}
