package tagjoin.formats.parquet.page;

import java.util.concurrent.TimeUnit;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Int128;
import tagjoin.data.bytes.Swar;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.Moment;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.data.value.Floats;
import tagjoin.data.value.MomentCodec;

/**
 * How the encoding PLAIN stores a value of a fixed width, as a {@code ValueCodec} has it. Arrays
 * must have the spare bytes of a {@link Bytes}.
 */
public record FixedWidth(Layout layout, int bytes) {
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
  public static @Nullable FixedWidth of(PrimitiveType field, ColumnType type) {
    Layout integer = type.kind() == Kind.UNSIGNED ? Layout.UNSIGNED : Layout.SIGNED;
    int length = field.getTypeLength();
    return switch (field.getPrimitiveTypeName()) {
      case INT32 -> new FixedWidth(integer, Integer.BYTES);
      case INT64 -> new FixedWidth(integer, Long.BYTES);
      case FLOAT -> new FixedWidth(Layout.FLOAT, Float.BYTES);
      case DOUBLE -> new FixedWidth(Layout.DOUBLE, Double.BYTES);
      case INT96 -> new FixedWidth(Layout.INT96, Long.BYTES + Integer.BYTES);
      case FIXED_LEN_BYTE_ARRAY ->
          type.kind() == Kind.UUID ? new FixedWidth(Layout.UUID, length) : ofDecimal(type, length);
      case BOOLEAN, BINARY -> null;
    };
  }

  /** The layout of a decimal in so many bytes, or null if it is no decimal or is too long. */
  public static @Nullable FixedWidth ofDecimal(ColumnType type, int bytes) {
    boolean fits =
        type.precision() <= Decimal.DIGITS_IN_128_BITS && bytes > 0 && bytes <= 2 * Long.BYTES;
    return type.kind() == Kind.DECIMAL && fits ? new FixedWidth(Layout.DECIMAL, bytes) : null;
  }

  public void read(byte[] in, int at, Int128 into) {
    long word = Swar.word(in, at);
    switch (layout) {
      case SIGNED -> into.set(bytes == Long.BYTES ? word : (int) word);
      case UNSIGNED -> into.set(0, word & Swar.firstBytes(bytes));
      case FLOAT -> into.set(Floats.toOrdered(Float.intBitsToFloat((int) word)));
      case DOUBLE -> into.set(Floats.toOrdered(Double.longBitsToDouble(word)));
      case DECIMAL -> {
        long first = Long.reverseBytes(word) >> unusedBits();
        if (bytes <= Long.BYTES) {
          into.set(first);
        } else {
          into.set(first, lastWord(in, at));
        }
      }
      case UUID -> into.set(Long.reverseBytes(word) ^ Long.MIN_VALUE, lastWord(in, at));
      case INT96 -> {
        long day = Swar.intAt(in, at + Long.BYTES) - MomentCodec.JULIAN_DAY_OF_1970;
        into.set(
            day * Moment.SECONDS_PER_DAY + Math.floorDiv(word, NANOS_PER_SECOND),
            Math.floorMod(word, NANOS_PER_SECOND));
      }
    }
  }

  private long lastWord(byte[] in, int at) {
    return Long.reverseBytes(Swar.word(in, at + bytes - Long.BYTES));
  }

  public void add(Int128 value, Bytes out) {
    byte[] to = out.reserve(bytes);
    int at = out.length();
    out.setLength(at + bytes);
    switch (layout) {
      case SIGNED, UNSIGNED -> Swar.putWord(to, at, value.low());
      case FLOAT ->
          Swar.putInt(to, at, Float.floatToIntBits((float) Floats.fromOrdered(value.low())));
      case DOUBLE -> Swar.putWord(to, at, Double.doubleToLongBits(Floats.fromOrdered(value.low())));
      case DECIMAL -> putBigEndian(value.high(), value.low(), to, at);
      case UUID -> putBigEndian(value.high() ^ Long.MIN_VALUE, value.low(), to, at);
      case INT96 -> {
        long ofDay = Math.floorMod(value.high(), Moment.SECONDS_PER_DAY);
        long day = Math.floorDiv(value.high(), Moment.SECONDS_PER_DAY);
        Swar.putWord(to, at, ofDay * NANOS_PER_SECOND + value.low());
        Swar.putInt(to, at + Long.BYTES, (int) (day + MomentCodec.JULIAN_DAY_OF_1970));
      }
    }
  }

  private void putBigEndian(long high, long low, byte[] to, int at) {
    Swar.putWord(to, at, Long.reverseBytes((bytes <= Long.BYTES ? low : high) << unusedBits()));
    if (bytes > Long.BYTES) {
      Swar.putWord(to, at + bytes - Long.BYTES, Long.reverseBytes(low));
    }
  }

  /** How many bits of the most significant word are not stored. */
  private int unusedBits() {
    return -bytes * Byte.SIZE & (Long.SIZE - 1);
  }
}
