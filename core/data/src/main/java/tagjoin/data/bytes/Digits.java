package tagjoin.data.bytes;

/**
 * Reads and writes decimal digits eight at a time. Each array must have the spare bytes of a {@link
 * Bytes}.
 */
public final class Digits {
  /** A {@code long} holds any number of so many digits. */
  public static final int MOST = 18;

  private static final int LONGEST_PLAIN_INTEGER = 40;
  private static final long ZEROS = Swar.repeated('0');
  private static final long PAST_NINE = Swar.repeated(0x80 - 10);
  private static final long HUNDRED_MILLION = 100_000_000;

  private Digits() {}

  public static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  /** Whether a range of any length has only digits. */
  public static boolean areAll(byte[] bytes, int start, int end) {
    long others = 0;
    for (int at = start; at < end; at += Long.BYTES) {
      long value = Swar.word(bytes, at) ^ ZEROS;
      others |= (value | ((value & ~Swar.HIGH_BITS) + PAST_NINE)) & Swar.firstBytes(end - at);
    }
    return (others & Swar.HIGH_BITS) == 0;
  }

  /** Whether it has from 1 to 40 digits, and does not start with 0. No parser would respell it. */
  public static boolean isPlainInteger(byte[] bytes, int start, int end) {
    return bytes[start] > '0' && end - start <= LONGEST_PLAIN_INTEGER && areAll(bytes, start, end);
  }

  /**
   * The same for a number that may have a minus sign, and a fraction that does not end in 0, such
   * as "-12.05".
   */
  public static boolean isPlainDecimal(byte[] bytes, int start, int end) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int point = first;
    while (point < end && isDigit(bytes[point])) {
      point++;
    }
    return point > first
        && bytes[first] > '0'
        && end - start <= LONGEST_PLAIN_INTEGER
        && (point == end
            || (bytes[point] == '.' && bytes[end - 1] > '0' && areAll(bytes, point + 1, end)));
  }

  /** Parses at most {@link #MOST} digits. The result is negative if any byte is not a digit. */
  public static long read(byte[] bytes, int start, int end) {
    return end - start <= Long.BYTES
        ? readWord(bytes, start, end - start)
        : readWords(bytes, start, end);
  }

  private static long readWords(byte[] bytes, int start, int end) {
    long high = read(bytes, start, end - Long.BYTES);
    long low = readWord(bytes, end - Long.BYTES, Long.BYTES);
    return (high | low) < 0 ? -1 : high * HUNDRED_MILLION + low;
  }

  /**
   * Parses up to eight digits by combining neighbours three times: into pairs, into fours, and into
   * all eight.
   */
  private static long readWord(byte[] bytes, int start, int count) {
    long ones =
        count == 0 ? 0 : (Swar.word(bytes, start) ^ ZEROS) << (Long.SIZE - count * Byte.SIZE);
    long pairs = (10 * ones + (ones >>> 8)) & 0x00FF_00FF_00FF_00FFL;
    long fours = (100 * pairs + (pairs >>> 16)) & 0x0000_FFFF_0000_FFFFL;
    return ((ones | (ones + PAST_NINE)) & Swar.HIGH_BITS) != 0
        ? -1
        : (10_000 * fours + (fours >>> 32)) & 0xFFFF_FFFFL;
  }

  /** Adds a number that is not negative, padded with zeros to {@code least} digits. */
  public static void add(long number, int least, Bytes out) {
    out.setLength(write(number, least, out.reserve(3 * Long.BYTES), out.length()));
  }

  /**
   * Writes a number that is not negative, padded with zeros to {@code least} digits, and returns
   * its end.
   */
  public static int write(long number, int least, byte[] out, int at) {
    return number < HUNDRED_MILLION && least <= Long.BYTES
        ? writeWord(number, least, out, at)
        : writeWords(number, least, out, at);
  }

  private static int writeWords(long number, int least, byte[] out, int at) {
    int middle = write(number / HUNDRED_MILLION, Math.max(1, least - Long.BYTES), out, at);
    return writeWord(number % HUNDRED_MILLION, Long.BYTES, out, middle);
  }

  /**
   * Writes up to eight digits by splitting them into fours, pairs and single digits. Multiplying by
   * 10486 / 2^20 divides four digits by 100, and by 103 / 2^10 divides two digits by 10.
   */
  private static int writeWord(long number, int least, byte[] out, int at) {
    long fours = (number / 10_000) | ((number % 10_000) << 32);
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000_007F_0000_007FL;
    long pairs = hundreds | ((fours - 100 * hundreds) << 16);
    long tens = ((pairs * 103) >>> 10) & 0x000F_000F_000F_000FL;
    long ones = tens | ((pairs - 10 * tens) << 8);
    int zeros = Math.min(Swar.first(ones), Long.BYTES - least);
    Swar.putWord(out, at, (ones | ZEROS) >>> (zeros * Byte.SIZE));
    return at + Long.BYTES - zeros;
  }
}
