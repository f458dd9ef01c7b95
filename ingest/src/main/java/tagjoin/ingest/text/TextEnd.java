package tagjoin.ingest.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.csv.Dialect;
import tagjoin.formats.csv.LineEnds;

/**
 * Gives a reader the last {@link #BYTES} of its text before it comes to them. Blank lines at the
 * very end do not count, since a spreadsheet may write a million of them under its total.
 */
final class TextEnd implements Closeable {
  static final int BYTES = 16 << 10;

  /** So many blank bytes may be the start of the blank end. */
  private static final int BLANK_RUN = 1 << 10;

  private final Text text;
  private final String blanks;
  private long nextLook;
  private boolean inSight;

  /** Runs ahead of the reader through blank lines. A packed text cannot be entered anew cheaply. */
  private @Nullable InputStream scout;

  private long scoutAt;

  TextEnd(Text text, Dialect dialect) {
    this.text = text;
    this.blanks = " \t\r\n\u001a" + new String(dialect.delimiter().getBytes(UTF_8), ISO_8859_1);
  }

  /**
   * The text's last records, once, when the reader is that near them. Until then it gives null.
   *
   * @param from where in the text the reader began
   */
  byte @Nullable [] aheadOf(CsvReader reader, long from) throws IOException {
    return reader.nextOffset() < nextLook ? null : look(reader, from);
  }

  private byte @Nullable [] look(CsvReader reader, long from) throws IOException {
    ByteBuffer ahead = reader.peek(2 * BYTES);
    int end = ahead.limit();
    while (end > 0 && isBlank(ahead.get(end - 1))) {
      end--;
    }
    inSight =
        inSight
            || ahead.limit() < 2 * BYTES
            || (ahead.limit() - end >= BLANK_RUN
                && isBlankFrom(from + reader.nextOffset() + ahead.limit()));
    if (!inSight || end > BYTES) {
      nextLook = reader.nextOffset() + (inSight ? end - BYTES : BYTES - BLANK_RUN);
      return null;
    }
    nextLook = Long.MAX_VALUE;
    while (end < ahead.limit() && !LineEnds.isLineEnd(ahead.get(end))) {
      end++;
    }
    byte[] last = new byte[end];
    ahead.get(last);
    return last;
  }

  private boolean isBlankFrom(long offset) throws IOException {
    if (offset < scoutAt) {
      return false;
    }
    if (scout == null) {
      scout = new BufferedInputStream(text.open(offset));
    } else {
      IOUtils.skipFully(scout, offset - scoutAt);
    }
    scoutAt = offset + 1;
    int b = scout.read();
    for (; b >= 0 && isBlank((byte) b); b = scout.read()) {
      scoutAt++;
    }
    return b < 0;
  }

  private boolean isBlank(byte b) {
    return blanks.indexOf(Byte.toUnsignedInt(b)) >= 0;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(scout);
  }
}
