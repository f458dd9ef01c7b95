package tagjoin.formats.parquet.page;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.Moment;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.data.value.Floats;
import tagjoin.data.value.MomentCodec;
import tagjoin.data.value.ValueVector;

/**
 * How the encoding PLAIN stores a value of a fixed width, as a {@code ValueCodec} has it. Arrays
 * must have the spare bytes of a {@link Bytes}.
 */
public record PhysicalLayout(Layout layout, int bytes) {
  /** The layout of a decimal of 128 bits. */
  public static final PhysicalLayout WIDEST = new PhysicalLayout(Layout.DECIMAL, 2 * Long.BYTES);

  private static final long NANOS_PER_SECOND = TimeUnit.SECONDS.toNanos(1);

  /** Decimals and UUIDs are big-endian, and all others little-endian. */
  public enum Layout {
    SIGNED,
    UNSIGNED,
    FLOAT,
    DOUBLE,
    DECIMAL,
    UUID,
    /** The nanoseconds of the day in eight bytes, and then the Julian day in four. */
    INT96
  }

  /** Null for a boolean, for bytes, and for a decimal that has no fixed width up to 128 bits. */
  public static @Nullable PhysicalLayout of(PrimitiveType field, ColumnType type) {
    Layout integer = type.kind() == Kind.UNSIGNED ? Layout.UNSIGNED : Layout.SIGNED;
    int length = field.getTypeLength();
    return switch (field.getPrimitiveTypeName()) {
      case INT32 -> new PhysicalLayout(integer, Integer.BYTES);
      case INT64 -> new PhysicalLayout(integer, Long.BYTES);
      case FLOAT -> new PhysicalLayout(Layout.FLOAT, Float.BYTES);
      case DOUBLE -> new PhysicalLayout(Layout.DOUBLE, Double.BYTES);
      case INT96 -> new PhysicalLayout(Layout.INT96, Long.BYTES + Integer.BYTES);
      case FIXED_LEN_BYTE_ARRAY ->
          type.kind() == Kind.UUID
              ? new PhysicalLayout(Layout.UUID, length)
              : isShortDecimal(type) && length > 0 && length <= WIDEST.bytes
                  ? new PhysicalLayout(Layout.DECIMAL, length)
                  : null;
      case BOOLEAN, BINARY -> null;
    };
  }

  /** Whether it is a decimal type whose values fit 128 bits. */
  public static boolean isShortDecimal(ColumnType type) {
    return type.kind() == Kind.DECIMAL && type.precision() <= Decimal.DIGITS_IN_128_BITS;
  }

  /** Reads {@code count} values that start at {@code at}. */
  public void read(byte[] in, int at, int count, ValueVector into) {
    long[] lows = into.reserve(count).lows();
    for (int i = 0; i < count; i++) {
      lows[i] = Swar.word(in, at + i * bytes);
    }
    if (bytes > Long.BYTES) {
      readWide(in, at, count, into);
      return;
    }
    if (layout != Layout.SIGNED || bytes < Long.BYTES) {
      for (int i = 0; i < count; i++) {
        lows[i] = fromWord(lows[i]);
      }
    }
    if (layout == Layout.UNSIGNED) {
      Arrays.fill(into.highs(), 0, count, 0);
    } else {
      into.extendSigns(count);
    }
  }

  /** The value at the start of a word. Of a wide decimal, that is the high half. */
  private long fromWord(long word) {
    if (layout == Layout.DOUBLE) {
      return Floats.toOrdered(Double.longBitsToDouble(word));
    }
    if (layout == Layout.DECIMAL) {
      return Long.reverseBytes(word) >> unusedBits();
    }
    if (layout == Layout.FLOAT) {
      return Floats.toOrdered(Float.intBitsToFloat((int) word));
    }
    return layout == Layout.SIGNED ? (int) word : word & Swar.firstBytes(bytes);
  }

  /** Completes values of more than a word, whose first words are in the low halves. */
  private void readWide(byte[] in, int at, int count, ValueVector into) {
    long[] highs = into.highs();
    long[] lows = into.lows();
    for (int i = 0, end = at + bytes; i < count; i++, end += bytes) {
      long first = lows[i];
      if (layout == Layout.INT96) {
        long day = Swar.intAt(in, end - Integer.BYTES) - MomentCodec.JULIAN_DAY_OF_1970;
        highs[i] = day * Moment.SECONDS_PER_DAY + Math.floorDiv(first, NANOS_PER_SECOND);
        lows[i] = Math.floorMod(first, NANOS_PER_SECOND);
      } else {
        highs[i] =
            layout == Layout.UUID ? Long.reverseBytes(first) ^ Long.MIN_VALUE : fromWord(first);
        lows[i] = Long.reverseBytes(Swar.word(in, end - Long.BYTES));
      }
    }
  }

  /** Adds the value with these two halves. */
  public void add(long high, long low, Bytes out) {
    put(high, low, out.reserve(bytes), out.length());
    out.setLength(out.length() + bytes);
  }

  /** Adds the first {@code count} values. */
  public void addAll(ValueVector values, int count, Bytes out) {
    byte[] to = out.reserve(count * bytes);
    long[] highs = values.highs();
    long[] lows = values.lows();
    for (int i = 0, at = out.length(); i < count; i++, at += bytes) {
      put(highs[i], lows[i], to, at);
    }
    out.setLength(out.length() + count * bytes);
  }

  private void put(long high, long low, byte[] to, int at) {
    if (bytes <= Long.BYTES) {
      Swar.putWord(to, at, toWord(low));
    } else {
      putWide(high, low, to, at);
    }
  }

  private long toWord(long value) {
    if (layout == Layout.DOUBLE) {
      return Double.doubleToRawLongBits(Floats.fromOrdered(value));
    }
    if (layout == Layout.DECIMAL) {
      return Long.reverseBytes(value << unusedBits());
    }
    return layout == Layout.FLOAT
        ? Float.floatToRawIntBits((float) Floats.fromOrdered(value))
        : value;
  }

  private void putWide(long high, long low, byte[] to, int at) {
    if (layout == Layout.INT96) {
      long day = Math.floorDiv(high, Moment.SECONDS_PER_DAY);
      Swar.putWord(to, at, (high - day * Moment.SECONDS_PER_DAY) * NANOS_PER_SECOND + low);
      Swar.putInt(to, at + Long.BYTES, (int) (day + MomentCodec.JULIAN_DAY_OF_1970));
    } else {
      Swar.putWord(
          to, at, layout == Layout.UUID ? Long.reverseBytes(high ^ Long.MIN_VALUE) : toWord(high));
      Swar.putWord(to, at + bytes - Long.BYTES, Long.reverseBytes(low));
    }
  }

  /** How many bits of the most significant word are not stored. */
  private int unusedBits() {
    return -bytes * Byte.SIZE & (Long.SIZE - 1);
  }
}
