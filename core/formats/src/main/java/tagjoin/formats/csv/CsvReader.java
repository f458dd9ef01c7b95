package tagjoin.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.bytes.Utf8;
import tagjoin.data.row.Fields;
import tagjoin.formats.csv.CsvFault.Kind;

/**
 * Reads UTF-8 CSV one record at a time, and knows the line and the byte at which each starts. For
 * each record:
 *
 * <ol>
 *   <li>{@link ByteDecoder} tries to decode it from the buffer, if the dialect is simple. That is
 *       nearly always enough.
 *   <li>Otherwise {@link RecordEndFinder} finds its end, and the buffer is refilled until all of it
 *       is there.
 *   <li>The whole record goes to {@link ByteDecoder} again, or to {@link EscapeDecoder} if the
 *       dialect has an escape. {@link LibraryDecoder} takes what is left.
 * </ol>
 *
 * <p>A record that cannot be decoded has the width {@link #MALFORMED}, and reading goes on after
 * it. A {@link CsvFault} ends the file.
 */
public final class CsvReader {
  public static final int MALFORMED = -1;
  private static final int READ_BYTES = 128 << 10;

  private final InputStream in;
  private final Dialect dialect;
  private final char delimiter;
  private final int maxRecordBytes;
  private final @Nullable ByteDecoder fast;
  private final @Nullable EscapeDecoder escaped;
  private final RecordEndFinder endFinder;
  private @Nullable LibraryDecoder library;

  private final Bytes buffer = new Bytes();
  private long bufferOffset;
  private boolean ended;

  private final Bytes fields = new Bytes();
  private int start;
  private int end;
  private int next;
  private int width;
  private boolean plain;
  private long line;
  private long nextLine;

  public CsvReader(InputStream in, Dialect dialect, int maxRecordBytes) {
    this.in = in;
    this.dialect = dialect;
    this.delimiter = dialect.delimiter().charAt(0);
    this.maxRecordBytes = maxRecordBytes;
    this.fast = dialect.isSimple() ? new ByteDecoder(dialect) : null;
    this.escaped = dialect.escape() == null ? null : new EscapeDecoder(dialect);
    this.endFinder = new RecordEndFinder(dialect);
  }

  /** How many fields the first record of {@code text} has in a dialect, or {@link #MALFORMED}. */
  public static int widthOf(String text, Dialect dialect) {
    CsvReader reader =
        new CsvReader(
            new ByteArrayInputStream(text.getBytes(UTF_8)), dialect, CsvParts.LONGEST_RECORD);
    try {
      return reader.next() ? reader.width() : MALFORMED;
    } catch (IOException quoteNeverCloses) {
      return MALFORMED;
    }
  }

  /** The record's {@link Fields}, with every empty one null. The caller may change them. */
  public Bytes fields() {
    return fields;
  }

  /** How many fields the record has, or {@link #MALFORMED}. */
  public int width() {
    return width;
  }

  /** How many lines came before the record. */
  public long line() {
    return line;
  }

  /** How many lines came before the next record. */
  public long nextLine() {
    return nextLine;
  }

  /** How many bytes came before the next record. */
  public long nextOffset() {
    return bufferOffset + next;
  }

  /** False if the record surely has no backslash, and so no {@code \N}. */
  public boolean mayHaveBackslash() {
    return !plain;
  }

  /** False if the record may have a character outside ASCII. */
  public boolean isSurelyAscii() {
    return plain;
  }

  /**
   * Returns up to {@code most} of the bytes that follow the current record. That record is no
   * longer valid afterwards.
   */
  public ByteBuffer peek(int most) throws IOException {
    while (buffer.length() - next < most && !ended) {
      start = next;
      refill();
    }
    return ByteBuffer.wrap(buffer.array(), next, Math.min(buffer.length() - next, most)).slice();
  }

  /** Whether the record contains {@code c}, which must be ASCII. */
  public boolean contains(char c) {
    return Swar.contains(buffer.array(), start, end, Swar.repeated(c));
  }

  /** The record as written, without its line end. */
  public String text() {
    return new String(buffer.array(), start, end - start, UTF_8);
  }

  /** A hash of the bytes of {@link #text}. */
  public long hash() {
    return ByteHash.of(buffer.array(), start, end);
  }

  /** False for a last record that the file's end may have cut. */
  public boolean hasALineEnd() {
    return next > end;
  }

  /** Adds {@link #text} to a row as one field, with no string in between. */
  public void addTextTo(Bytes row) {
    row.reserve(end - start + 1);
    row.add(buffer.array(), start, end);
    row.add(Fields.END);
  }

  /** Whether the record holds only delimiters and spaces, or the byte that ends a DOS file. */
  public boolean isBlank() {
    byte[] bytes = buffer.array();
    for (int at = start; at < end; at++) {
      byte b = bytes[at];
      if (b != ' ' && b != '\t' && b != 0x1A && b != delimiter) {
        return fast == null && text().replace(dialect.delimiter(), "").isBlank();
      }
    }
    return true;
  }

  /** Moves to the next record, or returns false at the end. */
  public boolean next() throws IOException {
    start = next;
    line = nextLine;
    if (fast != null && buffer.length() - start > 1) {
      int lineEnd = fast.decode(buffer.array(), start, buffer.length(), fields);
      // A CR in the last byte may be half of a CRLF.
      if (lineEnd != ByteDecoder.GAVE_UP && lineEnd < buffer.length() - 1) {
        width = fast.width();
        plain = fast.isPlain();
        finish(lineEnd, fast.spansLines());
        return true;
      }
    }
    if (!bufferRecord(false)) {
      return false;
    }
    plain = false;
    finish(end, true);
    if (fast != null && fast.decode(buffer.array(), start, buffer.length(), fields) == end) {
      width = fast.width();
    } else if (escaped != null) {
      width = escaped.decode(buffer.array(), start, end, fields);
    } else {
      library = library == null ? new LibraryDecoder(dialect) : library;
      width = library.decode(text(), fields);
    }
    return true;
  }

  /** Skips the rest of a record that began before this reader's first byte. */
  public void skipRestOfRecord(boolean insideQuotes) throws IOException {
    if (bufferRecord(insideQuotes)) {
      next = afterLineEnd();
    }
  }

  /** Reads until the whole record and its line end are in the buffer. */
  private boolean bufferRecord(boolean insideQuotes) throws IOException {
    while (true) {
      int limit = (int) Math.min(buffer.length(), start + maxRecordBytes + 1L);
      end = endFinder.findEnd(buffer.array(), start, limit, insideQuotes);
      if (end != RecordEndFinder.NO_END && (end < buffer.length() - 1 || ended)) {
        return true;
      }
      boolean open =
          end == RecordEndFinder.NO_END && endFinder.openQuote() != RecordEndFinder.NO_END;
      if (end == RecordEndFinder.NO_END && limit - start > maxRecordBytes) {
        throw open
            ? fault(Kind.QUOTE_OPEN_PAST_LIMIT, endFinder.openQuote())
            : fault(Kind.RECORD_PAST_LIMIT, start);
      }
      if (ended) {
        if (open) {
          throw fault(Kind.QUOTE_NEVER_CLOSES, endFinder.openQuote());
        }
        end = buffer.length();
        return start < end;
      }
      refill();
    }
  }

  /**
   * Checks the record's length and encoding, and finds where the next one starts. {@code lineEnd}
   * is an argument because loading that field together with {@link #start}, just after storing it,
   * stalls the processor.
   */
  private void finish(int lineEnd, boolean maySpanLines) throws IOException {
    end = lineEnd;
    if (lineEnd - start > maxRecordBytes) {
      // This throws, and tells a long record from a quote that was left open.
      bufferRecord(false);
    }
    int invalid = plain ? -1 : Utf8.firstInvalid(buffer.array(), start, end);
    if (invalid >= 0) {
      throw fault(Kind.NOT_UTF8, invalid);
    }
    next = afterLineEnd();
    nextLine = line + 1 + (maySpanLines ? LineEnds.count(buffer.array(), start, end) : 0);
  }

  private int afterLineEnd() {
    byte[] bytes = buffer.array();
    return Math.min(buffer.length(), end + (bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 1));
  }

  private void refill() throws IOException {
    fields.release();
    int kept = buffer.length() - start;
    System.arraycopy(buffer.array(), start, buffer.array(), 0, kept);
    buffer.setLength(kept);
    bufferOffset += start;
    start = 0;
    next = 0;
    // Growing by a fraction keeps the work on one long record linear. A short file gets a small
    // buffer.
    int readBytes = (int) Math.min(READ_BYTES, Math.max(4096, bufferOffset));
    int wanted = Math.max(readBytes, Math.min(kept / 4, maxRecordBytes - kept));
    int read = in.readNBytes(buffer.reserve(wanted), kept, wanted);
    ended = read < wanted;
    buffer.setLength(kept + read);
    buffer.array()[buffer.length()] = '\n';
  }

  private CsvFault fault(Kind kind, int at) {
    String sample =
        new String(buffer.array(), start, Math.min(buffer.length() - start, READ_BYTES), UTF_8);
    return new CsvFault(
        kind,
        line + LineEnds.count(buffer.array(), start, at),
        dialect.escape() == null && sample.contains("\\" + dialect.quote()));
  }
}
