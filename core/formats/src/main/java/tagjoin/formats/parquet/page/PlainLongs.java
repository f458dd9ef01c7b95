package tagjoin.formats.parquet.page;

import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;

/**
 * How the encoding PLAIN stores a number: little-endian, but a decimal in fixed bytes big-endian.
 */
public record PlainLongs(int bytes, boolean bigEndian) {
  /** Null if the field is not of a fixed width that a {@code long} can hold. */
  public static @Nullable PlainLongs of(PrimitiveType field) {
    return switch (field.getPrimitiveTypeName()) {
      case INT32 -> new PlainLongs(Integer.BYTES, false);
      case INT64 -> new PlainLongs(Long.BYTES, false);
      case FIXED_LEN_BYTE_ARRAY ->
          field.getTypeLength() > 0 && field.getTypeLength() <= Long.BYTES
              ? new PlainLongs(field.getTypeLength(), true)
              : null;
      case BOOLEAN, BINARY, FLOAT, DOUBLE, INT96 -> null;
    };
  }

  public long read(byte[] in, int at) {
    long word = Swar.word(in, at);
    return (bigEndian ? Long.reverseBytes(word) : word << unusedBits()) >> unusedBits();
  }

  public void add(long value, Bytes out) {
    Swar.putWord(
        out.reserve(bytes),
        out.length(),
        bigEndian ? Long.reverseBytes(value << unusedBits()) : value);
    out.setLength(out.length() + bytes);
  }

  private int unusedBits() {
    return Long.SIZE - bytes * Byte.SIZE;
  }
}
