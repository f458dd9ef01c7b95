package tagjoin.formats.parquet.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;
import tagjoin.data.column.BatchSink;
import tagjoin.data.column.ColumnBatch;
import tagjoin.data.column.ColumnVector;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.ValueCodec;

/**
 * Reads some columns of a Parquet file as {@link ColumnBatch}es. It loads one row group at a time,
 * without the other columns, and each column's {@link ChunkReader} decodes its pages.
 */
public final class ParquetBatches {
  /** A batch has about this many cells, so that they stay in the processor's cache. */
  private static final int BATCH_CELLS = 1 << 13;

  private static final int MOST_BATCH_ROWS = 1 << 10;

  private final ParquetFile file;
  private final @Nullable ChunkReader[] fields;
  private final List<ChunkReader> loaded = new ArrayList<>();
  private final int batch;
  private final Rows wanted;
  private int nextGroup;
  private long nextRow;
  private long rowsLeftInGroup;

  /**
   * Maps a column of the file to one column of the batches.
   *
   * @param column its position in the file; negative, or that of a list or a map, for a null
   * @param type the file's own, or a string for plain bytes that are text
   * @param binary whether typed values become binary cells, and not text
   */
  public record ColumnRead(int column, ColumnType type, boolean binary) {
    public boolean isRead() {
      return column >= 0 && type.kind() != ColumnType.Kind.NESTED;
    }
  }

  /**
   * The file's rows from {@code from} and before {@code to}. The first gets {@code firstOrigin}.
   */
  public record Rows(long from, long to, long firstOrigin) {
    public Rows after(long count) {
      return new Rows(from + count, to, firstOrigin + count);
    }
  }

  /**
   * Reads every column and every row of a file that tagjoin wrote, where no date or timestamp is
   * infinite.
   */
  public ParquetBatches(ParquetFile file, boolean binary) {
    this(
        file,
        IntStream.range(0, file.columns().size())
            .mapToObj(i -> new ColumnRead(i, file.columns().get(i).type(), binary))
            .toList(),
        new Rows(0, Long.MAX_VALUE, 0),
        false);
  }

  /**
   * {@code findsInfinity} says whether the number that writers store for infinity is a mismatch.
   */
  public ParquetBatches(
      ParquetFile file, List<ColumnRead> reads, Rows wanted, boolean findsInfinity) {
    this.file = file;
    this.wanted = wanted;
    this.batch = Math.min(MOST_BATCH_ROWS, 1 + BATCH_CELLS / Math.max(1, reads.size()));
    this.fields = new ChunkReader[reads.size()];
    MessageType schema =
        file.schemaOf(reads.stream().filter(ColumnRead::isRead).mapToInt(ColumnRead::column));
    file.reader().setRequestedSchema(schema);
    int[] inOrder = IntStream.range(0, batch).toArray();
    for (int field = 0; field < fields.length; field++) {
      ColumnRead read = reads.get(field);
      if (read.isRead()) {
        String[] path = file.pathOf(read.column()).toArray(String[]::new);
        ColumnType type = read.type();
        long infinity = findsInfinity ? file.times().infinityOf(type) : 0;
        StoredColumn column =
            new StoredColumn(
                schema.getColumnDescription(path),
                type,
                ValueCodec.of(type),
                read.binary(),
                file.times(),
                file.createdBy(),
                infinity);
        ChunkReader reader = new ChunkReader(column, inOrder);
        fields[field] = reader;
        loaded.add(reader);
      }
    }
    List<BlockMetaData> groups = file.reader().getRowGroups();
    while (nextGroup < groups.size()
        && nextRow < wanted.from()
        && nextRow + groups.get(nextGroup).getRowCount() <= wanted.from()) {
      nextRow += groups.get(nextGroup++).getRowCount();
    }
  }

  /** Returns the next batch, or null after the last. */
  public @Nullable ColumnBatch next() throws IOException {
    // Rows can be found only by decoding their row group from its start.
    while (nextRow < wanted.from()) {
      if (readBefore(wanted.from()) == null) {
        return null;
      }
    }
    return nextRow < wanted.to() ? readBefore(wanted.to()) : null;
  }

  /** Hands every batch that is left to {@code sink}. */
  public void readInto(BatchSink sink) throws IOException {
    for (ColumnBatch read = next(); read != null; read = next()) {
      sink.accept(read);
    }
  }

  private @Nullable ColumnBatch readBefore(long end) throws IOException {
    while (rowsLeftInGroup == 0) {
      if (nextGroup == file.reader().getRowGroups().size()) {
        return null;
      }
      load(nextGroup++);
    }
    // A batch ends where the first of the columns' pages does.
    int count = (int) Math.min(batch, Math.min(rowsLeftInGroup, end - nextRow));
    for (ChunkReader column : loaded) {
      count = Math.min(count, column.available());
    }
    @Nullable ColumnVector[] vectors = new ColumnVector[fields.length];
    for (int field = 0; field < fields.length; field++) {
      ChunkReader column = fields[field];
      vectors[field] = column == null ? null : column.read(count);
    }
    long origin = wanted.firstOrigin() + nextRow - wanted.from();
    nextRow += count;
    rowsLeftInGroup -= count;
    return new ColumnBatch(vectors, count, origin);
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
