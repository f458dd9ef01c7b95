package tagjoin.data.row;

import java.io.IOException;
import tagjoin.data.bytes.Bytes;

/** Takes {@link Block}s one at a time. A block is valid only during the call. */
@FunctionalInterface
public interface BlockSink {
  void accept(Bytes block) throws IOException;
}
