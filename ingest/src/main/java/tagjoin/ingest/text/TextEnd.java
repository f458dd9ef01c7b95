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
 * Lets {@link TextSplitReader} see the last {@link #BYTES} of a text before it reaches them, so
 * that it can recognise a footer. Trailing blank lines do not count, since a spreadsheet may write
 * a million of them under its total.
 */
final class TextEnd implements Closeable {
  static final int BYTES = 16 << 10;

  /** A run of this many blank bytes may be the start of the text's trailing blank lines. */
  private static final int BLANK_RUN = 1 << 10;

  private final Text text;
  private final String blanks;
  private long nextLook;
  private boolean inSight;

  /**
   * A second stream that runs ahead through blank lines. It stays open, because reopening
   * compressed text at an offset is slow.
   */
  private @Nullable InputStream lookahead;

  private long lookaheadAt;

  TextEnd(Text text, Dialect dialect) {
    this.text = text;
    this.blanks = " \t\r\n\u001a" + new String(dialect.delimiter().getBytes(UTF_8), ISO_8859_1);
  }

  /**
   * Returns the text's last records once, when the reader comes near them. Every other call returns
   * null.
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
    if (offset < lookaheadAt) {
      return false;
    }
    if (lookahead == null) {
      lookahead = new BufferedInputStream(text.open(offset));
    } else {
      IOUtils.skipFully(lookahead, offset - lookaheadAt);
    }
    lookaheadAt = offset + 1;
    int b = lookahead.read();
    for (; b >= 0 && isBlank((byte) b); b = lookahead.read()) {
      lookaheadAt++;
    }
    return b < 0;
  }

  private boolean isBlank(byte b) {
    return blanks.indexOf(Byte.toUnsignedInt(b)) >= 0;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(lookahead);
  }
}
