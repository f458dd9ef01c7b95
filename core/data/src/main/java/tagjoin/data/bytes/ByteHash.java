package tagjoin.data.bytes;

/**
 * A fast 64-bit hash of bytes. It is the same on every machine, and is no defence against forgery.
 */
public final class ByteHash {
  // Each constant has bytes that UTF-8 never uses, so no data can XOR it to zero.
  private static final long FIRST = 0xC0F9_6B3D_A4E1_C15BL;
  private static final long SECOND = 0xF5C1_93D7_2E8B_F867L;

  private ByteHash() {}

  /** Hashes a range. The array must have the spare bytes of a {@link Bytes} after it. */
  public static long of(byte[] bytes, int start, int end) {
    long hash = SECOND + (end - start) * FIRST;
    int at = start;
    for (; end - at > 2 * Long.BYTES; at += 2 * Long.BYTES) {
      hash = mix(Swar.word(bytes, at) ^ FIRST, Swar.word(bytes, at + Long.BYTES) ^ hash);
    }
    long first = Swar.word(bytes, at) & Swar.firstBytes(end - at);
    long second =
        Swar.word(bytes, at + Long.BYTES) & Swar.firstBytes(Math.max(0, end - at - Long.BYTES));
    return mix(mix(first ^ FIRST, second ^ hash), SECOND);
  }

  /** A hash of two numbers, in order. */
  public static long of(long first, long second) {
    return mix(mix(first ^ FIRST, second ^ SECOND), SECOND);
  }

  /**
   * Maps a hash evenly onto 0 to {@code size - 1} by its high half. Hash tables use the low half.
   */
  public static int bucket(long hash, int size) {
    return (int) (((hash >>> 32) * size) >>> 32);
  }

  private static long mix(long a, long b) {
    return Math.multiplyHigh(a, b) ^ (a * b);
  }
}
