package tagjoin.data.row;

/**
 * Hashes a field by the number that it spells, for {@link RecordHasher}. It uses the sign, the
 * digits without the zeros at either end, and the place of the point. So 1,234.50 and 1234,5 and
 * 1.2345E3 have one hash.
 */
final class NumberHash {
  private static final long BASE = 0x9E37_79B9_7F4A_7C15L;

  private boolean negative;
  private long significant;

  /** How many digits stand before the point, from the first that is not zero. */
  private long magnitude;

  /**
   * Reads the field whose {@link Fields#END} is at {@code end}, and returns whether it is a number.
   */
  boolean read(byte[] bytes, int start, int end) {
    negative = bytes[start] == '-';
    significant = 0;
    magnitude = 0;
    int at = negative ? start + 1 : start;
    long digits = 0;
    int marks = 0;
    for (boolean inFraction = false; ; at++) {
      byte next = bytes[at];
      if (isDigit(next)) {
        digits = digits * BASE + next - '0';
        significant = next == '0' ? significant : digits;
        magnitude += inFraction ? (digits == 0 ? -1 : 0) : (digits == 0 ? 0 : 1);
      } else if ((next == '.' || next == ',') && !inFraction) {
        inFraction = !groupsThousands(bytes, at);
        marks++;
      } else {
        break;
      }
    }
    return at - start > marks + (negative ? 1 : 0) && (at == end || readExponent(bytes, at, end));
  }

  long hash() {
    return significant == 0 ? 0 : significant * BASE + (magnitude << 8) + (negative ? 1 : 0);
  }

  /** Whether groups of three digits follow this mark, and then the other mark, as in 1,234.5. */
  private static boolean groupsThousands(byte[] bytes, int mark) {
    int at = mark;
    while (bytes[at] == bytes[mark]
        && isDigit(bytes[at + 1])
        && isDigit(bytes[at + 2])
        && isDigit(bytes[at + 3])) {
      at += 4;
    }
    return bytes[at] == (bytes[mark] == '.' ? ',' : '.');
  }

  private boolean readExponent(byte[] bytes, int start, int end) {
    if (bytes[start] != 'e' && bytes[start] != 'E') {
      return false;
    }
    boolean below = bytes[start + 1] == '-';
    int first = start + (below || bytes[start + 1] == '+' ? 2 : 1);
    int exponent = 0;
    int at = first;
    for (; at < first + 3 && isDigit(bytes[at]); at++) {
      exponent = 10 * exponent + bytes[at] - '0';
    }
    magnitude += below ? -exponent : exponent;
    return at > first && at == end;
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }
}
