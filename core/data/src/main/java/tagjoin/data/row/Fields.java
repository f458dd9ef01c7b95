package tagjoin.data.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.value.BinaryCell;
import tagjoin.data.value.CellPrinter;

/**
 * The layout of a row: each value's UTF-8 bytes, then {@link #END}, a byte that UTF-8 never uses.
 * Rows are joined by concatenation, and a plain CSV line becomes a row when its delimiters are
 * replaced by that byte. A null has no bytes. An empty string, which only Parquet tells from null,
 * is {@link #EMPTY}. A typed value may be a {@link BinaryCell} instead of text.
 *
 * <pre>
 * ("ab", null, "")   is   'a' 'b' END END EMPTY END
 * </pre>
 */
public final class Fields {
  public static final byte END = (byte) 0xFF;
  public static final byte EMPTY = (byte) 0xFE;

  private Fields() {}

  /** Where the field starts that is {@code count} fields after the one at {@code at}. */
  public static int skip(byte[] bytes, int at, int count) {
    if (count == 0) {
      return at;
    }
    for (int left = count; ; at += Long.BYTES) {
      long ends = endsIn(Swar.word(bytes, at));
      int found = Swar.count(ends);
      if (found >= left) {
        for (; left > 1; left--) {
          ends &= ends - 1;
        }
        return at + Swar.first(ends) + 1;
      }
      left -= found;
    }
  }

  /**
   * Where the field starts that is {@code count} fields before {@code at}. It must not be a row's
   * first.
   */
  public static int skipBack(byte[] bytes, int at, int count) {
    if (count == 0) {
      return at;
    }
    int left = count;
    for (int end = at - 1; ; end -= Long.BYTES) {
      // Near the start of the array, a shift stands in for the bytes before it.
      long word =
          end >= Long.BYTES
              ? Swar.word(bytes, end - Long.BYTES)
              : Swar.word(bytes, 0) << ((Long.BYTES - end) << 3);
      for (long ends = Long.reverseBytes(endsIn(word)); ends != 0; ends &= ends - 1) {
        if (--left == 0) {
          return end - Swar.first(ends);
        }
      }
    }
  }

  /**
   * Marks each {@link #END} as {@link Swar#matches} would, in fewer steps. Only 0xFF both has its
   * high bit set and carries out of its low bits when 1 is added.
   */
  public static long endsIn(long word) {
    return ((word & ~Swar.HIGH_BITS) + Swar.repeated(1)) & word & Swar.HIGH_BITS;
  }

  /**
   * The start of the field that contains position {@code inside}. Some field must start at {@code
   * from}, at or before it.
   */
  public static int startOf(byte[] bytes, int from, int inside) {
    int at = inside;
    for (; at - from >= Long.BYTES; at -= Long.BYTES) {
      long ends = endsIn(Swar.word(bytes, at - Long.BYTES));
      if (ends != 0) {
        return at - Swar.first(Long.reverseBytes(ends));
      }
    }
    long ends = endsIn(Swar.word(bytes, from)) & Swar.firstBytes(at - from);
    return from + Long.BYTES - Swar.first(Long.reverseBytes(ends));
  }

  /** The position of the {@link #END} of the field at {@code at}. */
  public static int endOf(byte[] bytes, int at) {
    return skip(bytes, at, 1) - 1;
  }

  public static void add(Bytes row, @Nullable String value) {
    if (value != null && value.isEmpty()) {
      row.add(EMPTY);
    } else if (value != null) {
      row.add(value.getBytes(UTF_8));
    }
    row.add(END);
  }

  /** The text of the value between {@code start} and its {@link #END} at {@code end}. */
  public static @Nullable String value(byte[] bytes, int start, int end) {
    if (start == end) {
      return null;
    }
    if (BinaryCell.isAt(bytes, start)) {
      Bytes text = new Bytes();
      new CellPrinter().print(bytes, start, end, text);
      return text.toText();
    }
    return bytes[start] == EMPTY ? "" : new String(bytes, start, end - start, UTF_8);
  }
}
