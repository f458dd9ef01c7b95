package tagjoin.data.bytes;

/** Checks UTF-8 without decoding it. */
public final class Utf8 {
  private Utf8() {}

  /** The position of the first byte that is not well-formed UTF-8, or -1. */
  public static int firstInvalid(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end) {
      if (end - at >= Long.BYTES && (Swar.word(bytes, at) & Swar.HIGH_BITS) == 0) {
        at += Long.BYTES;
      } else if (bytes[at] >= 0) {
        at++;
      } else {
        int length = sequenceLength(bytes, at, end);
        if (length == 0) {
          return at;
        }
        at += length;
      }
    }
    return -1;
  }

  /** Follows table 3-7 of the Unicode standard, which rules out surrogates and overlong forms. */
  private static int sequenceLength(byte[] bytes, int at, int end) {
    int lead = bytes[at] & 0xFF;
    int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || at + length > end) {
      return 0;
    }
    int second = bytes[at + 1] & 0xFF;
    int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    boolean valid =
        second >= least
            && second <= most
            && (length < 3 || isContinuation(bytes[at + 2]))
            && (length < 4 || isContinuation(bytes[at + 3]));
    return valid ? length : 0;
  }

  private static boolean isContinuation(byte b) {
    return (b & 0xC0) == 0x80;
  }

  /**
   * Whether a range is all ASCII. The array must have the spare bytes of a {@link Bytes} after it.
   */
  public static boolean isAscii(byte[] bytes, int start, int end) {
    long seen = 0;
    int at = start;
    for (; end - at > Long.BYTES; at += Long.BYTES) {
      seen |= Swar.word(bytes, at);
    }
    return ((seen | (Swar.word(bytes, at) & Swar.firstBytes(end - at))) & Swar.HIGH_BITS) == 0;
  }

  public static boolean isAsciiLetter(byte b) {
    return (b >= 'a' && b <= 'z') || (b >= 'A' && b <= 'Z');
  }
}
