package tagjoin.ingest.orc;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;
import tagjoin.data.column.ColumnBatch;
import tagjoin.data.column.ColumnVector;
import tagjoin.data.type.ColumnType;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.scan.TableScan;

/**
 * Reads the table's columns from the stripes whose middle rows lie in a split, as {@link
 * ColumnBatch}es.
 */
final class OrcBatches implements Closeable {
  /**
   * The library makes a vector for each column of the file, read or not. All of them have about
   * this many cells.
   */
  private static final int BATCH_CELLS = 1 << 15;

  private static final int MOST_BATCH_ROWS = 1 << 10;

  private final RecordReader reader;
  private final VectorizedRowBatch stored;
  private final @Nullable OrcColumn[] columns;
  private final long firstRow;
  private long nextOrigin;

  OrcBatches(OrcInput file, FileSplit split, RecordRouter router) throws IOException {
    List<TableScan.Field> fields = router.shape().fields();
    stored =
        file.schema()
            .createRowBatch(
                TypeDescription.RowBatchVersion.USE_DECIMAL64,
                Math.min(MOST_BATCH_ROWS, 1 + BATCH_CELLS / (1 + file.schema().getMaximumId())));
    columns = new OrcColumn[fields.size()];
    List<Integer> read = new ArrayList<>();
    for (int i = 0; i < columns.length; i++) {
      TableScan.Field field = fields.get(i);
      if (field.position() != TableScan.Field.ABSENT
          && field.type().kind() != ColumnType.Kind.NESTED) {
        columns[i] =
            new OrcColumn(
                stored, file.fields().get(field.position()), field.type(), router.takesBinary(i));
        read.add(field.position());
      }
    }

    List<StripeInformation> own = new ArrayList<>();
    long row = 0;
    long before = 0;
    for (StripeInformation stripe : file.stripes()) {
      long middle = row + stripe.getNumberOfRows() / 2;
      if (middle < split.start()) {
        before += stripe.getNumberOfRows();
      } else if (middle < split.end()) {
        own.add(stripe);
      }
      row += stripe.getNumberOfRows();
    }
    firstRow = before;
    nextOrigin = split.origin(0);
    long offset = own.isEmpty() ? 0 : own.get(0).getOffset();
    reader =
        file.read(
            read, offset, own.isEmpty() ? 0 : own.get(own.size() - 1).getOffset() + 1 - offset);
  }

  /** How many of the file's rows come before its first. */
  long firstRow() {
    return firstRow;
  }

  /** Returns the next batch, or null after the last. */
  @Nullable ColumnBatch next() throws IOException {
    if (!reader.nextBatch(stored)) {
      return null;
    }
    @Nullable ColumnVector[] vectors = new ColumnVector[columns.length];
    for (int i = 0; i < columns.length; i++) {
      OrcColumn column = columns[i];
      vectors[i] = column == null ? null : column.convert(stored.size);
    }
    nextOrigin += stored.size;
    return new ColumnBatch(vectors, stored.size, nextOrigin - stored.size);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
