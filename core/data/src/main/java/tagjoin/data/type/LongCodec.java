package tagjoin.data.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.util.EnumSet;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Digits;
import tagjoin.data.type.ColumnType.Kind;

/**
 * Converts between text and long-encoded values, for the types that Parquet stores as a whole
 * number: integers, short decimals, dates and timestamps. It agrees with {@link ValueCodec}, but
 * makes no object in between. {@link FastValueParser} does the parsing, and this class checks the
 * type's range and unit.
 *
 * <pre>
 * decimal(5,2)   "12.5"        to 1250, and back to "12.50"
 * date           "1970-01-03"  to 2
 * </pre>
 */
public final class LongCodec {
  /** Room for the text of any value, and for the word that is written past its end. */
  private static final int ROOM = 48;

  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  private final ColumnType type;
  private final boolean isNumber;
  private final int scale;
  private final long scaleFactor;
  private final long largest;

  private LongCodec(ColumnType type) {
    this.type = type;
    this.isNumber = type.isNumber();
    this.scale = type.scale();
    this.scaleFactor = FastValueParser.TENS[scale];
    this.largest =
        type.kind() == Kind.DECIMAL
            ? FastValueParser.TENS[type.precision()] - 1
            : type.kind() == Kind.INTEGER
                ? Long.MAX_VALUE >>> (Long.SIZE - type.precision())
                : Long.MAX_VALUE / scaleFactor - 1;
  }

  /** The codec for a type, or null if its values are not long-encoded. */
  public static @Nullable LongCodec of(ColumnType type) {
    boolean longEncoded =
        EnumSet.of(Kind.INTEGER, Kind.DATE, Kind.TIMESTAMP, Kind.UTC_TIMESTAMP)
                .contains(type.kind())
            || (type.kind() == Kind.DECIMAL
                && Math.max(type.precision(), type.scale()) <= Digits.MOST);
    return longEncoded ? new LongCodec(type) : null;
  }

  /**
   * Parses a value that is not null. If the result is {@link FastValueParser#NONE}, fall back to
   * {@link ValueCodec}.
   */
  public long read(byte[] bytes, int start, int end) {
    if (type.notation() != null) {
      return FastValueParser.NONE;
    }
    if (isNumber) {
      long number = FastValueParser.scaled(bytes, start, end, scale);
      return Math.abs(number) <= largest ? number : FastValueParser.NONE;
    }
    return type.kind() == Kind.DATE
        ? FastValueParser.epochDay(bytes, start, end)
        : readTimestamp(bytes, start, end);
  }

  private long readTimestamp(byte[] bytes, int start, int withZone) {
    int end =
        bytes[withZone - 1] == 'Z' && withZone - start > FastValueParser.DATE + 1
            ? withZone - 1
            : withZone;
    long second = FastValueParser.epochSecond(bytes, start, end);
    if (second == FastValueParser.NONE || Math.abs(second) > largest) {
      return FastValueParser.NONE;
    }
    long nano = FastValueParser.nano(bytes, start, end);
    long nanosPerUnit = FastValueParser.TENS[FastValueParser.NANO_DIGITS - scale];
    return nano % nanosPerUnit == 0
        ? second * scaleFactor + nano / nanosPerUnit
        : FastValueParser.NONE;
  }

  /** True only if {@link #write} would give the same text. */
  public boolean isAsWritten(byte[] bytes, int start, int end) {
    if (!isNumber) {
      return type.kind() == Kind.DATE && read(bytes, start, end) != FastValueParser.NONE;
    }
    int point = scale == 0 ? end : end - scale - 1;
    return point > start
        && (scale == 0 || bytes[point] == '.')
        && (bytes[start] > '0' || (bytes[start] == '0' && point == start + 1))
        && read(bytes, start, end) != FastValueParser.NONE;
  }

  /** Adds the text of any value. */
  public void write(long value, Bytes out) {
    if (isNumber && value != Long.MIN_VALUE) {
      out.setLength(writeNumber(value, out.reserve(ROOM), out.length()));
    } else {
      writeOther(value, out);
    }
  }

  private int writeNumber(long value, byte[] out, int at) {
    out[at] = '-';
    int first = value < 0 ? at + 1 : at;
    long size = Math.abs(value);
    if (scale == 0) {
      return Digits.write(size, 1, out, first);
    }
    long whole = size / scaleFactor;
    return part('.', size - whole * scaleFactor, scale, out, Digits.write(whole, 1, out, first));
  }

  private void writeOther(long value, Bytes out) {
    boolean isDate = type.kind() == Kind.DATE;
    long day = isDate ? value : Math.floorDiv(value, scaleFactor * FastValueParser.SECONDS_PER_DAY);
    if (isNumber || day < FIRST_DAY || day > LAST_DAY) {
      out.add(ValueCodec.format(type, ValueCodec.fromLong(type, value)).getBytes(UTF_8));
      return;
    }
    byte[] text = out.reserve(ROOM);
    LocalDate date = LocalDate.ofEpochDay(day);
    int at = Digits.write(date.getYear(), 4, text, out.length());
    at = part('-', date.getDayOfMonth(), 2, text, part('-', date.getMonthValue(), 2, text, at));
    out.setLength(
        isDate
            ? at
            : writeTime(
                Math.floorMod(value, scaleFactor * FastValueParser.SECONDS_PER_DAY), text, at));
  }

  private int writeTime(long ofDay, byte[] out, int start) {
    long second = ofDay / scaleFactor;
    int at = part(' ', second / 3600, 2, out, start);
    at = part(':', second % 60, 2, out, part(':', second / 60 % 60, 2, out, at));
    if (ofDay % scaleFactor != 0) {
      at = part('.', ofDay % scaleFactor, scale, out, at);
      while (out[at - 1] == '0') {
        at--;
      }
    }
    out[at] = 'Z';
    return type.kind() == Kind.UTC_TIMESTAMP ? at + 1 : at;
  }

  private static int part(char before, long number, int digits, byte[] out, int at) {
    out[at] = (byte) before;
    return Digits.write(number, digits, out, at + 1);
  }
}
