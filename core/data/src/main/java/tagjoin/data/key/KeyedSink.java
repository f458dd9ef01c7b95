package tagjoin.data.key;

import java.io.IOException;
import tagjoin.data.row.Row;

/** Takes rows with their keys. All arguments are valid only during the call. */
@FunctionalInterface
public interface KeyedSink {
  /** {@code key} and its {@code hash} mean nothing unless {@code status} is present. */
  void accept(Row row, KeyReader.Status status, Row key, long hash) throws IOException;
}
