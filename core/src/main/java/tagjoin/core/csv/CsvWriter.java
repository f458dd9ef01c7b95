package tagjoin.core.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import tagjoin.core.row.Block;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Row;
import tagjoin.core.row.RowWriter;
import tagjoin.core.row.Swar;

/** Writes rows as UTF-8 CSV with line feeds, and quotes only where a reader needs them. */
public final class CsvWriter implements RowWriter {
  private static final long QUOTES = Swar.repeated('"');
  private static final long ONES = Swar.repeated(1);
  private static final long PAST_RETURNS = Swar.repeated('\r' + 1);

  private final OutputStream out;
  private final byte delimiter;
  private final long delimiters;
  private final byte[] nullText;
  private final Bytes buffer = new Bytes();
  private final Row field = new Row();

  public CsvWriter(OutputStream out, char delimiter, String nullText) {
    this.out = out;
    this.delimiter = (byte) delimiter;
    this.delimiters = Swar.repeated(delimiter);
    this.nullText = nullText.getBytes(UTF_8);
  }

  @Override
  public void accept(Row row) throws IOException {
    if (nullText.length > 0 || startsLikeABlankLine(row) || !addWithoutQuotes(row)) {
      addFieldByField(row);
    }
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
   * Copies the row with each field's end swapped for the delimiter, unless a field may need quotes.
   */
  private boolean addWithoutQuotes(Row row) {
    byte[] in = row.bytes();
    byte[] to = buffer.reserve(row.length());
    long swap = (Fields.END ^ delimiter) & 0xFF;
    long special = 0;
    long found = 0;
    int at = row.start();
    for (int o = buffer.length(), end = row.end(); at < end; at += Long.BYTES, o += Long.BYTES) {
      long word = Swar.word(in, at);
      long ends = Fields.endsIn(word);
      special |= found;
      // EMPTY is one less than END.
      found = suspectsIn(word) | (Fields.endsIn(word | ONES) ^ ends);
      Swar.putWord(to, o, word ^ ((ends >>> 7) * swap));
    }
    special = (special | (found & Swar.firstBytes(row.end() - at + Long.BYTES))) & Swar.HIGH_BITS;
    if (special == 0) {
      buffer.setLength(buffer.length() + row.length());
    }
    return special == 0;
  }

  private void addFieldByField(Row row) {
    byte[] in = row.bytes();
    boolean blank = startsLikeABlankLine(row);
    for (int at = row.start(); at < row.end(); ) {
      int end = Fields.endOf(in, at);
      if (at == end && (nullText.length > 0 || !blank)) {
        buffer.add(nullText);
      } else if (blank || needsQuotes(in, at, end)) {
        addQuoted(in, at, end);
      } else {
        field.view(in, at, end, 0).copyTo(buffer);
      }
      buffer.add(delimiter);
      blank = false;
      at = end + 1;
    }
  }

  /**
   * Readers skip a line of only delimiters and spaces, so such a row gets its first field quoted.
   */
  private static boolean startsLikeABlankLine(Row row) {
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

  private void addQuoted(byte[] in, int start, int end) {
    buffer.add('"');
    int copied = in[start] == Fields.EMPTY ? end : start;
    for (int at = copied; at < end; at++) {
      if (in[at] == '"') {
        buffer.add(in, copied, at + 1);
        copied = at;
      }
    }
    buffer.add(in, copied, end);
    buffer.add('"');
  }

  /** Sets a high bit if the word has the delimiter, a quote, or a control character up to CR. */
  private long suspectsIn(long word) {
    return (((word ^ delimiters) - ONES) | ((word ^ QUOTES) - ONES) | (word - PAST_RETURNS))
        & ~word;
  }
}
