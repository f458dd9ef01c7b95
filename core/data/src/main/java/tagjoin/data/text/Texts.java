package tagjoin.data.text;

import java.text.Normalizer;
import java.util.Locale;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Utf8;

/** Normalizes text keys and column names for comparison: padding, Unicode composition and case. */
public final class Texts {
  private static final int DOTLESS_I = 'ı';

  private static final int LONGEST_RUN_OF_MARKS = 32;

  /**
   * NUL, Ctrl-Z, the next-line control, and what has no width: joiners, direction and order marks.
   */
  private static final String INVISIBLE =
      "\0\u001a\u0085\u00ad\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
          + "\u2060\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\ufeff";

  private Texts() {}

  /** Trims spaces and invisible characters from both ends, and composes accents (NFC). */
  public static String tidy(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isPadding(text.charAt(start))) {
      start++;
    }
    while (end > start && isPadding(text.charAt(end - 1))) {
      end--;
    }
    String trimmed = text.substring(start, end);
    return isAscii(trimmed) ? trimmed : normalized(trimmed, Normalizer.Form.NFC);
  }

  /** Applies {@link #tidy(String)} to UTF-8, in place. */
  public static void tidy(Bytes text) {
    if (text.length() > 0 && !isTidy(text.array(), 0, text.length())) {
      text.replace(tidy(text.toText()));
    }
  }

  /** True only if tidying would not change some UTF-8, which must not be empty. */
  public static boolean isTidy(byte[] bytes, int start, int end) {
    if (Utf8.isAscii(bytes, start, end)) {
      return bytes[start] > ' ' && bytes[end - 1] > ' ';
    }
    return (bytes[start] & 0xFF) > ' '
        && (bytes[end - 1] & 0xFF) > ' '
        && hasOnlyStableLetters(bytes, start, end);
  }

  /** U+00C0 to U+02FF and U+4000 to U+9FFF have no space, and composition leaves them alone. */
  private static boolean hasOnlyStableLetters(byte[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      int b = bytes[at] & 0xFF;
      if (b >= 0xC0 && !(b >= 0xC3 && b <= 0xCB) && !(b >= 0xE4 && b <= 0xE9)) {
        return false;
      }
    }
    return true;
  }

  /** Applies {@link #tidy(String)} and folds the case, in the same way in every locale. */
  public static String caseless(String text) {
    if (isAscii(text)) {
      return tidy(text).toLowerCase(Locale.ROOT);
    }
    StringBuilder folded = new StringBuilder(text.length());
    tidy(text).codePoints().forEach(c -> fold(c, folded));
    return normalized(folded.toString(), Normalizer.Form.NFC);
  }

  private static void fold(int c, StringBuilder folded) {
    if (c < 0x80 || c == DOTLESS_I) {
      // Going through the upper case would turn the dotless i into an i, which is another letter.
      folded.appendCodePoint(Character.toLowerCase(c));
    } else {
      // The round trip brings ß, ẞ and SS together, and both small sigmas.
      folded.append(
          Character.toString(c)
              .toLowerCase(Locale.ROOT)
              .toUpperCase(Locale.ROOT)
              .toLowerCase(Locale.ROOT));
    }
  }

  /**
   * Applies a Unicode normalization. Java sorts a run of combining marks in quadratic time, so a
   * long run, which no language has, is normalized piece by piece.
   */
  public static String normalized(String text, Normalizer.Form form) {
    StringBuilder pieces = new StringBuilder();
    int start = 0;
    int marks = 0;
    for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
      marks = isMark(text.codePointAt(at)) ? marks + 1 : 0;
      if (marks > LONGEST_RUN_OF_MARKS) {
        pieces.append(Normalizer.normalize(text.substring(start, at), form));
        start = at;
        marks = 1;
      }
    }
    String last = Normalizer.normalize(text.substring(start), form);
    return start == 0 ? last : pieces.append(last).toString();
  }

  /** The half-width voicing marks of Japanese are modifier letters that decompose to marks. */
  private static boolean isMark(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || type == Character.MODIFIER_LETTER;
  }

  private static boolean isPadding(char c) {
    return Character.isWhitespace(c)
        || Character.isSpaceChar(c)
        || ((c < ' ' || c > '~') && INVISIBLE.indexOf(c) >= 0);
  }

  public static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        return false;
      }
    }
    return true;
  }
}
