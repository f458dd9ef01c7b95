package tagjoin.formats.part;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.data.column.BatchRows;
import tagjoin.data.column.BatchSink;
import tagjoin.data.column.ColumnWriter;
import tagjoin.data.row.Block;
import tagjoin.data.row.RowSink;

/**
 * A format that stores typed values column by column. It keeps every value and no spelling, so
 * validation compares values, and reads a part back without making rows.
 */
public non-sealed interface ColumnarFormat extends PartFormat {
  @Override
  ColumnWriter create(OutputStream file, long memory) throws IOException;

  /** Hands over a part's batches, or throws if it is not a part with these columns. */
  void readBatches(FileSystem fs, Path part, BatchSink batches) throws IOException;

  @Override
  default void read(FileSystem fs, Path part, RowSink rows) throws IOException {
    readBatches(fs, part, new BatchRows(Block.rowsTo(rows)));
  }
}
