package tagjoin.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.row.Block;
import tagjoin.data.row.Fields;
import tagjoin.data.row.ResultWriter;
import tagjoin.data.row.Row;
import tagjoin.data.value.BinaryCell;
import tagjoin.data.value.CellPrinter;

/**
 * Writes rows as UTF-8 CSV with line feeds, and quotes only where a reader needs them. It copies a
 * row eight bytes at a time. At a suspect byte, one that may need quotes or that starts a binary
 * cell, it goes back to the start of that field and writes the field on its own.
 */
public final class CsvWriter implements ResultWriter {
  private static final long QUOTES = Swar.repeated('"');
  private static final long FOURS = Swar.repeated(4);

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
  private final CellPrinter printer = new CellPrinter();
  private final Bytes printed = new Bytes();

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
    int at = row.start();
    // A null that is written as the null text stays unquoted, or it would become an empty string.
    if (quoteFirst && at < row.end() && (in[at] != Fields.END || nullText.length == 0)) {
      at = addQuoted(in, at);
    }
    boolean fieldByField = nullText.length > 0 || row.length() > LONG_ROW;
    while (at < row.end()) {
      int suspect = fieldByField ? at : addPlain(in, at, row.end());
      at = suspect == row.end() ? suspect : addFieldAround(in, at, suspect);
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
   * Copies bytes, each field's end swapped for the delimiter, up to the first that may need quotes.
   */
  private int addPlain(byte[] in, int start, int end) {
    byte[] to = buffer.reserve(end - start);
    int shift = buffer.length() - start;
    long swap = delimiter - Byte.toUnsignedLong(Fields.END);
    for (int at = start; ; at += Long.BYTES) {
      long word = Swar.word(in, at);
      // END, EMPTY and the mark of a binary cell differ only in their two lowest bits.
      long marks = ((word & ~Swar.HIGH_BITS) + FOURS) & word & Swar.HIGH_BITS;
      long ends = marks & (word << 7) & (word << 6);
      Swar.putWord(to, at + shift, word + (ends >>> 7) * swap);
      long found = (suspectsIn(word) & Swar.HIGH_BITS) | (marks ^ ends);
      if (found != 0 || at + Long.BYTES >= end) {
        int stop = Math.min(end, at + Swar.first(found));
        buffer.setLength(stop + shift);
        return stop;
      }
    }
  }

  /**
   * Discards what was copied of the field that has the suspect byte, and writes that field again.
   * It starts no earlier than {@code from}.
   */
  private int addFieldAround(byte[] in, int from, int suspect) throws IOException {
    int start = Fields.startOf(in, from, suspect);
    buffer.setLength(buffer.length() - (suspect - start));
    return in[suspect] == delimiter ? addQuoted(in, start) : addField(in, start);
  }

  /** Adds the field at {@code start} and a delimiter, and returns the start of the next. */
  private int addField(byte[] in, int start) throws IOException {
    int end = Fields.endOf(in, start);
    if (start == end) {
      buffer.add(nullText);
    } else if (BinaryCell.isAt(in, start)) {
      printed.clear();
      printer.print(in, start, end, printed);
      printed.add(Fields.END);
      addField(printed.array(), 0);
      return end + 1;
    } else if (needsQuotes(in, start, end)) {
      return addQuoted(in, start);
    } else {
      add(in, start, end);
    }
    buffer.add(delimiter);
    return end + 1;
  }

  /**
   * Adds the field at {@code start} in quotes and a delimiter, and returns the start of the next.
   */
  private int addQuoted(byte[] in, int start) throws IOException {
    buffer.add('"');
    for (int at = in[start] == Fields.EMPTY ? start + 1 : start; ; ) {
      long word = Swar.word(in, at);
      int plain = Swar.first(Fields.endsIn(word) | Swar.matches(word, QUOTES));
      byte[] to = buffer.reserve(Long.BYTES + 1);
      int length = buffer.length();
      Swar.putWord(to, length, word);
      length += plain;
      at += plain;
      if (plain < Long.BYTES) {
        boolean ends = in[at++] == Fields.END;
        to[length++] = '"';
        to[length++] = ends ? delimiter : (byte) '"';
        if (ends) {
          buffer.setLength(length);
          return at;
        }
      }
      buffer.setLength(length);
      if (length >= LONG_ROW) {
        flush();
      }
    }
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

  /** Sets a high bit if the word has the delimiter, a quote, or a control character up to CR. */
  private long suspectsIn(long word) {
    return (((word ^ delimiters) - ones) | ((word ^ QUOTES) - ones) | (word - pastReturns)) & ~word;
  }
}
