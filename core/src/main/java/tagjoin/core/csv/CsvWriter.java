package tagjoin.core.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import tagjoin.core.row.Block;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Fields;
import tagjoin.core.row.ResultWriter;
import tagjoin.core.row.Row;
import tagjoin.core.row.Swar;

/** Writes rows as UTF-8 CSV with line feeds, and quotes only where a reader needs them. */
public final class CsvWriter implements ResultWriter {
  private static final long QUOTES = Swar.repeated('"');
  private static final long TWOS = Swar.repeated(2);

  /** A longer row goes out in pieces, since a copy of it could be much of a small heap. */
  private static final int LONG_ROW = 1 << 20;

  private final OutputStream out;
  private final byte delimiter;
  private final long delimiters;

  // See Punctuation for why these are no constants.
  private final long ones = Swar.repeated(1);
  private final long pastReturns = Swar.repeated('\r' + 1);

  private final byte[] nullText;
  private final Bytes buffer = new Bytes();

  public CsvWriter(OutputStream out, char delimiter, String nullText) {
    this.out = out;
    this.delimiter = (byte) delimiter;
    this.delimiters = Swar.repeated(delimiter);
    this.nullText = nullText.getBytes(UTF_8);
  }

  @Override
  public void accept(Row row) throws IOException {
    addFields(row, isBlank(row));
    endLine();
  }

  @Override
  public void accept(Row first, Row second) throws IOException {
    boolean blank = isBlank(first) && isBlank(second);
    addFields(first, blank);
    addFields(second, blank && first.length() == 0);
    endLine();
  }

  private void addFields(Row row, boolean quoteFirst) throws IOException {
    byte[] in = row.bytes();
    int at = quoteFirst && row.length() > 0 ? addField(in, row.start(), true) : row.start();
    boolean fieldByField = nullText.length > 0 || row.length() > LONG_ROW;
    while (at < row.end()) {
      at = fieldByField ? at : addPlainFields(in, at, row.end());
      at = at < row.end() ? addField(in, at, false) : at;
    }
  }

  private void endLine() throws IOException {
    buffer.array()[buffer.length() - 1] = '\n';
    if (buffer.length() >= Block.TARGET_BYTES) {
      flush();
    }
  }

  @Override
  public void close() throws IOException {
    try (out) {
      flush();
    }
  }

  private void flush() throws IOException {
    int length = buffer.length();
    buffer.clear();
    out.write(buffer.array(), 0, length);
  }

  /**
   * Copies fields, each end swapped for the delimiter, and returns the start of the first that may
   * need quotes.
   */
  private int addPlainFields(byte[] in, int start, int end) {
    byte[] to = buffer.reserve(end - start);
    int shift = buffer.length() - start;
    long swap = delimiter - Byte.toUnsignedLong(Fields.END);
    for (int at = start; ; at += Long.BYTES) {
      long word = Swar.word(in, at);
      // EMPTY differs from END only in its lowest bit.
      long marks = ((word & ~Swar.HIGH_BITS) + TWOS) & word & Swar.HIGH_BITS;
      long ends = marks & (word << 7);
      Swar.putWord(to, at + shift, word + (ends >>> 7) * swap);
      long found = (suspectsIn(word) & Swar.HIGH_BITS) | (marks ^ ends);
      if (found != 0 || at + Long.BYTES >= end) {
        int suspect = at + Swar.first(found);
        int stop = suspect >= end ? end : startOfField(in, start, suspect);
        buffer.setLength(stop + shift);
        return stop;
      }
    }
  }

  private static int startOfField(byte[] in, int start, int inside) {
    int stop = inside;
    while (stop > start && in[stop - 1] != Fields.END) {
      stop--;
    }
    return stop;
  }

  /** Adds the field at {@code start} and a delimiter, and returns the start of the next. */
  private int addField(byte[] in, int start, boolean alwaysQuoted) throws IOException {
    int end = Fields.endOf(in, start);
    if (start == end && (nullText.length > 0 || !alwaysQuoted)) {
      buffer.add(nullText);
    } else if (alwaysQuoted || needsQuotes(in, start, end)) {
      addQuoted(in, start, end);
    } else {
      add(in, start, end);
    }
    buffer.add(delimiter);
    return end + 1;
  }

  /**
   * Readers skip a line of only delimiters and spaces, so such a row gets its first field quoted.
   */
  private static boolean isBlank(Row row) {
    for (int at = row.start(); at < row.end(); at++) {
      byte b = row.bytes()[at];
      if (b != Fields.END && b != ' ' && b != '\t' && b != 0x1A) {
        return false;
      }
    }
    return true;
  }

  private boolean needsQuotes(byte[] in, int start, int end) {
    for (int at = start; at < end; at += Long.BYTES) {
      long suspects = suspectsIn(Swar.word(in, at)) & Swar.HIGH_BITS & Swar.firstBytes(end - at);
      for (; suspects != 0; suspects &= suspects - 1) {
        byte b = in[at + Swar.first(suspects)];
        if (b == delimiter || b == '"' || LineEnds.isLineEnd(b)) {
          return true;
        }
      }
    }
    return in[start] == Fields.EMPTY
        || (end - start == nullText.length
            && Arrays.equals(in, start, end, nullText, 0, nullText.length));
  }

  private void add(byte[] in, int start, int end) throws IOException {
    for (int at = start; at < end; at += LONG_ROW) {
      buffer.add(in, at, Math.min(end, at + LONG_ROW));
      if (buffer.length() >= LONG_ROW) {
        flush();
      }
    }
  }

  private void addQuoted(byte[] in, int start, int end) throws IOException {
    buffer.add('"');
    int copied = in[start] == Fields.EMPTY ? end : start;
    for (int at = Swar.contains(in, copied, end, QUOTES) ? copied : end; at < end; at++) {
      if (in[at] == '"') {
        add(in, copied, at + 1);
        copied = at;
      }
    }
    add(in, copied, end);
    buffer.add('"');
  }

  /** Sets a high bit if the word has the delimiter, a quote, or a control character up to CR. */
  private long suspectsIn(long word) {
    return (((word ^ delimiters) - ones) | ((word ^ QUOTES) - ones) | (word - pastReturns)) & ~word;
  }
}
