package tagjoin.data.column;

import java.io.IOException;

/** Takes {@link ColumnBatch}es one at a time. A batch is valid only during the call. */
@FunctionalInterface
public interface BatchSink {
  void accept(ColumnBatch batch) throws IOException;
}
