package tagjoin.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A position in a range of UTF-8 bytes, for the parsers of this package. A method that looks for
 * something moves past it if it is there, and otherwise stays where it is.
 */
final class Cursor {
  /** What {@link #number} returns if there is none. */
  static final int NONE = -1;

  private static final int LOWER_CASE = 0x20;

  byte[] bytes = new byte[0];
  int at;
  int end;

  static Cursor of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return new Cursor().view(bytes, 0, bytes.length);
  }

  Cursor view(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.at = start;
    this.end = end;
    return this;
  }

  /** Leaves out the white space at both ends, as {@link String#strip} does. */
  Cursor strip() {
    if (at < end && (bytes[at] <= ' ' || bytes[end - 1] <= ' ')) {
      while (at < end && Character.isWhitespace(codePointAt(at))) {
        at += lengthAt(at);
      }
      while (at < end && Character.isWhitespace(codePointAt(startOfLast()))) {
        end = startOfLast();
      }
    }
    return this;
  }

  /**
   * Leaves out the spaces at both ends, including the no-break ones that stand beside a currency.
   */
  void stripSpaces() {
    while (at < end && Character.isSpaceChar(codePointAt(at))) {
      at += lengthAt(at);
    }
    while (at < end && Character.isSpaceChar(codePointAt(startOfLast()))) {
      end = startOfLast();
    }
  }

  boolean isAtEnd() {
    return at == end;
  }

  boolean isAtDigit() {
    return at < end && bytes[at] >= '0' && bytes[at] <= '9';
  }

  boolean isAtLetter() {
    return at < end && (bytes[at] | LOWER_CASE) >= 'a' && (bytes[at] | LOWER_CASE) <= 'z';
  }

  /** The next character, or 0 at the end. */
  int peek() {
    return at == end ? 0 : bytes[at] >= 0 ? bytes[at] : codePointAt(at);
  }

  /** Moves past the next character. */
  void next() {
    at += lengthAt(at);
  }

  boolean skip(char wanted) {
    boolean found = peek() == wanted;
    at += !found ? 0 : wanted < 0x80 ? 1 : lengthAt(at);
    return found;
  }

  /** Skips up to {@code most} of some ASCII characters, and returns how many there were. */
  int skipAny(String wanted, int most) {
    int start = at;
    while (at < end && at - start < most && wanted.indexOf(bytes[at]) >= 0) {
      at++;
    }
    return at - start;
  }

  /** Skips a word of ASCII letters in any case. {@code word} must be in lower case. */
  boolean skipWord(String word) {
    boolean found = word.length() <= end - at && startsWord(word, at, at + word.length());
    at += found ? word.length() : 0;
    return found;
  }

  /** Whether the letters in a range, in any case, are the start of a word in lower case. */
  boolean startsWord(String word, int from, int to) {
    int i = 0;
    while (from + i < to && i < word.length() && (bytes[from + i] | LOWER_CASE) == word.charAt(i)) {
      i++;
    }
    return from + i == to;
  }

  /** Leaves out the last character if it is {@code wanted}. */
  boolean skipLast(char wanted) {
    boolean found = at < end && codePointAt(startOfLast()) == wanted;
    end = found ? startOfLast() : end;
    return found;
  }

  /** Reads as many digits as it can, from {@code least} up to {@code most}, which is at most 9. */
  int number(int least, int most) {
    int number = 0;
    int next = at;
    for (int stop = Math.min(end, at + most); next < stop; next++) {
      int digit = bytes[next] - '0';
      if (digit < 0 || digit > 9) {
        break;
      }
      number = 10 * number + digit;
    }
    if (next - at < least) {
      return NONE;
    }
    at = next;
    return number;
  }

  /** Reads the text up to {@code stop}. */
  String textUpTo(int stop) {
    String text = new String(bytes, at, stop - at, UTF_8);
    at = stop;
    return text;
  }

  private int startOfLast() {
    int last = end - 1;
    while (last > at && (bytes[last] & 0xC0) == 0x80) {
      last--;
    }
    return last;
  }

  /** UTF-8 starts a character of several bytes with as many set bits. */
  private int lengthAt(int start) {
    return bytes[start] >= 0
        ? 1
        : Math.min(end - start, Integer.numberOfLeadingZeros(~bytes[start] << 24));
  }

  private int codePointAt(int start) {
    int length = lengthAt(start);
    int point = bytes[start] >= 0 ? bytes[start] : bytes[start] & (0x7F >> length);
    for (int i = 1; i < length; i++) {
      point = point << 6 | (bytes[start + i] & 0x3F);
    }
    return point;
  }
}
