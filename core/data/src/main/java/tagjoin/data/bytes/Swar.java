package tagjoin.data.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * SIMD within a register: helpers that test eight bytes at once, as a little-endian {@code long}
 * that is called a word. A byte is marked when its high bit is set in a result.
 */
public final class Swar {
  public static final long HIGH_BITS = 0x8080808080808080L;
  private static final long LOW_BITS = ~HIGH_BITS;
  private static final long ONES = 0x0101010101010101L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private Swar() {}

  public static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  public static void putWord(byte[] bytes, int at, long word) {
    WORDS.set(bytes, at, word);
  }

  public static int intAt(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  public static void putInt(byte[] bytes, int at, int value) {
    INTS.set(bytes, at, value);
  }

  public static long repeated(int oneByte) {
    return (oneByte & 0xFFL) * ONES;
  }

  /** Marks, by its high bit, each byte of {@code word} that equals the {@link #repeated} byte. */
  public static long matches(long word, long repeated) {
    long difference = word ^ repeated;
    return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
  }

  /** A cheaper {@link #matches}, which may also mark bytes after the first match. */
  private static long firstMatch(long word, long repeated) {
    long difference = word ^ repeated;
    return (difference - ONES) & ~difference & HIGH_BITS;
  }

  /**
   * Whether a range contains the {@link #repeated} byte. The array must have the spare bytes of a
   * {@link Bytes} after it.
   */
  public static boolean contains(byte[] bytes, int start, int end, long repeated) {
    long found = 0;
    int at = start;
    for (; end - at >= Long.BYTES; at += Long.BYTES) {
      found |= firstMatch(word(bytes, at), repeated);
    }
    return (found | (firstMatch(word(bytes, at), repeated) & firstBytes(end - at))) != 0;
  }

  /** The position of the first marked byte, or 8 if there is none. */
  public static int first(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  public static int count(long marks) {
    return sumOfBytes(marks >>> 7);
  }

  /** Adds up the eight bytes. Their sum must be less than 256. */
  public static int sumOfBytes(long word) {
    return (int) ((word * ONES) >>> 56);
  }

  /** Sets all bits of each marked byte. */
  public static long widen(long marks) {
    return (marks >>> 7) * 0xFF;
  }

  /** A mask of the first {@code count} bytes, where {@code count} is not negative. */
  public static long firstBytes(int count) {
    // Java ignores a shift by 64 bits, so this shifts twice. Testing for that case would be a
    // branch that is hard to predict.
    int half = Math.min(count, Long.BYTES) << 2;
    return ~(-1L << half << half);
  }
}
