package tagjoin.ingest.read;

import java.io.IOException;
import tagjoin.core.csv.Dialect;
import tagjoin.core.csv.LineEnds;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Swar;

/**
 * Tells whether a position in a CSV file is inside quotes, exactly, by reading back from it.
 *
 * <p>Only runs of quotes matter. A run of even length changes nothing. An odd one at the start of a
 * field switches between inside and outside. An odd one anywhere else leaves the reader outside,
 * whatever came before: it either closes a field or is plain text. So the answer is the parity of
 * the switches since the last such run, which in most files is a few lines back.
 */
final class QuoteLookBack {
  private static final int WINDOW_BYTES = 64 << 10;

  /** Reads {@code length} bytes of the text at {@code position} into the start of {@code into}. */
  interface Text {
    void readFully(long position, byte[] into, int length) throws IOException;
  }

  private final Text text;
  private final byte quote;
  private final byte delimiter;
  private final long firstRecord;
  private final int maxRecordBytes;

  QuoteLookBack(Text text, Dialect dialect, long firstRecord, int maxRecordBytes) {
    this.text = text;
    this.quote = dialect.quoteByte();
    this.delimiter = (byte) dialect.delimiter().charAt(0);
    this.firstRecord = firstRecord;
    this.maxRecordBytes = maxRecordBytes;
  }

  /** The byte at {@code position} must not be a quote. */
  boolean isInsideQuotes(long position) throws IOException {
    byte[] window = new Bytes(WINDOW_BYTES).array();
    boolean inside = false;
    boolean oddRun = false;
    long lastSwitch = position;
    // A quote that stayed open for longer than a record may be stops the run in an earlier chunk.
    for (long end = position;
        end > firstRecord && lastSwitch - end <= maxRecordBytes;
        end -= WINDOW_BYTES) {
      int length = (int) Math.min(WINDOW_BYTES, end - firstRecord);
      text.readFully(end - length, window, length);
      if (!oddRun && !Swar.contains(window, 0, length, Swar.repeated(quote))) {
        continue;
      }
      for (int at = length - 1; at >= 0; at--) {
        if (window[at] == quote) {
          oddRun = !oddRun;
        } else if (oddRun) {
          if (window[at] != delimiter && !LineEnds.isLineEnd(window[at])) {
            return inside;
          }
          inside = !inside;
          oddRun = false;
          lastSwitch = end - length + at;
        }
      }
      if (end - length == firstRecord) {
        return inside != oddRun;
      }
    }
    return inside;
  }
}
