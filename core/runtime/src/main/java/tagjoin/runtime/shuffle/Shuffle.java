package tagjoin.runtime.shuffle;

import java.io.IOException;
import tagjoin.data.row.Bytes;

/** Where a map task sends values for the reducers. Both arguments are copied. */
@FunctionalInterface
public interface Shuffle {
  void send(TaggedKey key, Bytes value) throws IOException;

  /**
   * Moves every slot on, so that several users of one shuffle each have their own. It changes their
   * keys.
   */
  default Shuffle from(int firstSlot) {
    return (key, value) -> send(key.set(firstSlot + key.slot(), key.tag()), value);
  }
}
