package tagjoin.formats.part;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.data.column.BatchSink;
import tagjoin.data.column.ColumnWriter;

/**
 * A format that stores typed values column by column. It keeps every value and no spelling, so
 * validation compares values, and reads a part back without making rows.
 */
public non-sealed interface ColumnarFormat extends PartFormat {
  @Override
  ColumnWriter create(OutputStream file, long memory) throws IOException;

  /** Hands over a part's batches, or throws if it is not a part with these columns and types. */
  void readBatches(FileSystem fs, Path part, BatchSink batches) throws IOException;
}
