package tagjoin.formats.part;

import java.io.IOException;
import java.util.List;
import tagjoin.data.column.ColumnBatch;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;

/** Says which rows {@link PartFormat#search} is to find. */
public interface RowSearch {
  /** The positions of the columns that it looks at. */
  List<Integer> columns();

  boolean matches(Row row) throws IOException;

  /** False only if no row of the batch matches. The batch need have only the {@link #columns}. */
  boolean mayMatch(ColumnBatch batch);

  /** Returns a sink that passes on the rows that match. */
  default RowSink matchesTo(RowSink rows) {
    return row -> {
      if (matches(row)) {
        rows.accept(row);
      }
    };
  }
}
