package tagjoin.core.csv;

import java.io.IOException;
import java.io.InputStream;
import tagjoin.core.row.Block;

/** Counts physical lines. LF, CRLF and CR each end one. */
public final class LineEnds {
  private LineEnds() {}

  public static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  /** The line ends in a range. A CRLF counts where its CR is. */
  public static int count(byte[] bytes, int start, int end) {
    int count = 0;
    for (int at = start; at < end; at++) {
      if (bytes[at] == '\r' || (bytes[at] == '\n' && (at == start || bytes[at - 1] != '\r'))) {
        count++;
      }
    }
    return count;
  }

  /** The line ends in the next {@code length} bytes of {@code in}. */
  public static long count(InputStream in, long length) throws IOException {
    byte[] buffer = new byte[Block.TARGET_BYTES];
    long count = 0;
    boolean afterReturn = false;
    for (long left = length; left > 0; ) {
      int read = in.readNBytes(buffer, 0, (int) Math.min(left, buffer.length));
      if (read == 0) {
        break;
      }
      count += count(buffer, 0, read) - (afterReturn && buffer[0] == '\n' ? 1 : 0);
      afterReturn = buffer[read - 1] == '\r';
      left -= read;
    }
    return count;
  }
}
