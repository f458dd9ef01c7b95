package tagjoin.core.mapreduce;

import java.io.IOException;
import tagjoin.core.row.Bytes;

/** Where a map task sends values for the reducers. Both arguments are copied. */
@FunctionalInterface
public interface Shuffle {
  void send(TaggedKey key, Bytes value) throws IOException;
}
