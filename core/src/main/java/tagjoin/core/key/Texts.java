package tagjoin.core.key;

import java.text.Normalizer;
import java.util.Locale;

/** The forms in which text keys and column names are compared. */
public final class Texts {
  private static final int DOTLESS_I = 'ı';

  private Texts() {}

  /** Without the spaces around it, no-break ones too, and with accents composed. */
  public static String tidy(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (end > start && isSpace(text.charAt(end - 1))) {
      end--;
    }
    String trimmed = text.substring(start, end);
    return isAscii(trimmed) ? trimmed : Normalizer.normalize(trimmed, Normalizer.Form.NFC);
  }

  /** {@link #tidy}, and the same for every case of the text, in every locale. */
  public static String caseless(String text) {
    if (isAscii(text)) {
      return tidy(text).toLowerCase(Locale.ROOT);
    }
    StringBuilder folded = new StringBuilder(text.length());
    tidy(text).codePoints().forEach(c -> fold(c, folded));
    return Normalizer.normalize(folded, Normalizer.Form.NFC);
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

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x85;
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
