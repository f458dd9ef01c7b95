package tagjoin.formats.parquet.page;

import java.util.Arrays;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;

/** Encodes Parquet's RLE/bit-packing hybrid, which {@link HybridReader} decodes. */
public final class HybridWriter {
  /** The most that a header of one byte can pack, and so the most that any reader expects. */
  private static final int RUN = 63 * Byte.SIZE;

  private HybridWriter() {}

  /** Each of the first {@code count} numbers must fit in {@code width} bits. */
  public static void write(int[] numbers, int count, int width, Bytes out) {
    for (int start = 0, end; start < count; start = end) {
      end = start + 1;
      while (end < count && numbers[end] == numbers[start]) {
        end++;
      }
      if (end - start >= Long.SIZE || end == count) {
        repeat(numbers[start], end - start, width, out);
      } else {
        end = Math.min(count, start + RUN);
        pack(numbers, start, end, width, out);
      }
    }
  }

  public static void repeat(int number, int times, int width, Bytes out) {
    int header = times << 1;
    for (; header >= 0x80; header >>>= 7) {
      out.add(header | 0x80);
    }
    out.add(header);
    out.addInt(number);
    out.setLength(out.length() - Integer.BYTES + (width + 7) / Byte.SIZE);
  }

  /** A run has whole groups of eight, so only the last one may be padded. */
  private static void pack(int[] numbers, int from, int to, int width, Bytes out) {
    int groups = (to - from + 7) / Byte.SIZE;
    out.add(groups << 1 | 1);
    byte[] bytes = out.reserve(groups * width);
    int at = out.length();
    out.setLength(at + groups * width);
    long pending = 0;
    for (int i = from, bits = 0; i < to; i++) {
      pending |= Integer.toUnsignedLong(numbers[i]) << bits;
      bits += width;
      Swar.putWord(bytes, at, pending);
      at += bits >>> 3;
      pending >>>= bits & ~7;
      bits &= 7;
    }
    Arrays.fill(bytes, at, out.length(), (byte) 0);
    bytes[at] = (byte) pending;
  }
}
