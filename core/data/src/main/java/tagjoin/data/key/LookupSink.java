package tagjoin.data.key;

import java.io.IOException;
import tagjoin.data.row.Row;

/** Takes rows whose keys were looked up. All arguments are valid only during the call. */
@FunctionalInterface
public interface LookupSink {
  /**
   * {@code key} means nothing unless {@code status} is present. {@code entry} may be {@link
   * KeyTable#ABSENT}.
   */
  void accept(Row row, KeyReader.Status status, Row key, int entry) throws IOException;
}
