package tagjoin.data.column;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.ResultWriter;

/** A writer that can take some columns straight from the batch that its rows were made from. */
public interface ColumnWriter extends ResultWriter {
  /**
   * The columns that rows leave null, because the writer finds their values in a batch.
   *
   * @param sources for each of the writer's columns, its position in the batch, or -1 if the rows
   *     have it
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record PassThrough(ColumnBatch batch, int[] sources) {
    /** The values of one of the writer's columns, or null if the rows have them. */
    public @Nullable ColumnVector vectorOf(int column) {
      return sources[column] < 0 ? null : batch.column(sources[column]);
    }
  }

  /**
   * Applies to the rows that follow; null says that they are whole. The writer is done with the
   * batch before when this returns.
   */
  void takeFrom(@Nullable PassThrough columns) throws IOException;
}
