package tagjoin.ingest.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.formats.csv.CsvFault;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.csv.Dialect;
import tagjoin.formats.csv.LineEnds;
import tagjoin.ingest.text.DeclaredFooter;
import tagjoin.ingest.text.TextRecord;
import tagjoin.spec.CsvSettings;
import tagjoin.spec.TableSettings;

/** The start of a file's text, from which its dialect and header are inferred. */
final class TextSample {
  private static final int FIRST_BYTES = 64 << 10;
  private static final int MOST_RECORDS = 200;

  private static final Pattern SEP_LINE =
      Pattern.compile("\"?sep=(.)\"?\\1*[ ]*(\r\n|\r|\n)", Pattern.CASE_INSENSITIVE);

  private final InputStream in;
  private final TableSettings table;
  private final CsvSettings settings;
  private final Bytes bytes = new Bytes();
  private final String firstText;
  private boolean whole;
  private long offset;
  private long line = 1;
  private int start;
  private @Nullable String declaredByFile;
  private @Nullable CsvFault fault;

  /** The dialect of {@link #parsed}, which is mostly the one that is asked for next. */
  private @Nullable Dialect parsedAs;

  private List<TextRecord> parsed = List.of();

  TextSample(InputStream text, TableSettings table) throws IOException {
    this.table = table;
    this.in = new BufferedInputStream(text);
    this.settings = table.csv();
    skipLines(Objects.requireNonNullElse(settings.skipLines(), 0));
    grow();
    firstText = new String(bytes.array(), 0, Math.min(bytes.length(), FIRST_BYTES), UTF_8);
    Matcher sep =
        SEP_LINE.matcher(new String(bytes.array(), 0, Math.min(bytes.length(), 256), UTF_8));
    if (sep.lookingAt()) {
      declaredByFile = sep.group(1);
      start = sep.group().getBytes(UTF_8).length;
      line++;
    }
  }

  /** Where in the text the first record starts. */
  long offset() {
    return offset + start;
  }

  long line() {
    return line;
  }

  /** The separator that Excel's {@code sep=} line names. */
  @Nullable String declaredByFile() {
    return declaredByFile;
  }

  /**
   * What ended the last call of {@link #records} early, with its line counted from {@link #line}.
   */
  @Nullable CsvFault fault() {
    return fault;
  }

  boolean isLong() {
    return bytes.length() > TextRecord.LONG_RECORD;
  }

  boolean contains(String text) {
    return firstText.contains(text);
  }

  /**
   * Enlarges the sample, for a file whose first records are long. Returns false at the end of the
   * file, or once the sample is over twice the limit for a record.
   */
  boolean grow() throws IOException {
    if (whole || bytes.length() > 2L * settings.maxRecordBytes()) {
      return false;
    }
    int wanted = Math.max(FIRST_BYTES, Math.min(3 * bytes.length(), settings.maxRecordBytes()));
    byte[] more = in.readNBytes(wanted);
    bytes.add(more);
    parsedAs = null;
    whole = more.length < wanted;
    return true;
  }

  /** The first records that are not blank, without a declared footer. */
  List<TextRecord> records(Dialect dialect) throws IOException {
    if (!dialect.equals(parsedAs)) {
      parsed = parse(dialect);
      parsedAs = dialect;
    }
    return parsed;
  }

  private List<TextRecord> parse(Dialect dialect) throws IOException {
    int length = bytes.length() - start;
    CsvReader reader =
        new CsvReader(
            new ByteArrayInputStream(bytes.array(), start, length),
            dialect,
            settings.maxRecordBytes());
    List<TextRecord> records = new ArrayList<>();
    fault = null;
    try {
      // The last record of a part of a file may be cut, even inside a character.
      while (records.size() < MOST_RECORDS
          && reader.next()
          && (whole || reader.nextOffset() < length)) {
        if (!reader.isBlank()) {
          records.add(TextRecord.of(reader, offset(), line, settings.maxColumns()));
        }
      }
    } catch (CsvFault e) {
      boolean fromCut =
          e.kind() == CsvFault.Kind.QUOTE_NEVER_CLOSES
              || (e.kind() == CsvFault.Kind.NOT_UTF8
                  && e.line() >= LineEnds.count(bytes.array(), start, bytes.length()));
      fault = whole || !fromCut ? e : null;
    }
    boolean isAll = whole && records.size() < MOST_RECORDS;
    return isAll ? new DeclaredFooter(table, dialect).above(records) : records;
  }

  private void skipLines(int count) throws IOException {
    while (line <= count) {
      int b = in.read();
      if (b < 0) {
        return;
      }
      offset++;
      in.mark(1);
      boolean halfOfCrlf = b == '\r' && in.read() == '\n';
      in.reset();
      line += LineEnds.isLineEnd((byte) b) && !halfOfCrlf ? 1 : 0;
    }
  }
}
