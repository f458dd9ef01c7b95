package tagjoin.data.row;

import java.io.IOException;

/** Takes rows one at a time. A row is valid only during the call. */
@FunctionalInterface
public interface RowSink {
  void accept(Row row) throws IOException;
}
