package tagjoin.runtime.shuffle;

import java.io.IOException;
import tagjoin.data.bytes.Bytes;

/** Where a map task sends values for the reducers. Both arguments are copied. */
@FunctionalInterface
public interface Shuffle {
  void send(TaggedKey key, Bytes value) throws IOException;

  /**
   * Returns a view that adds an offset to each partition, so that several users of one shuffle do
   * not collide. It modifies the keys that it is given.
   */
  default Shuffle from(int firstPartition) {
    return (key, value) -> send(key.set(firstPartition + key.partition(), key.tag()), value);
  }
}
