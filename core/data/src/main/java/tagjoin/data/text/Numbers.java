package tagjoin.data.text;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Normalizes decimal numbers as text, exactly and at any length: "+007.50" and "75e-1" both become
 * "7.5".
 */
public final class Numbers {
  /** Beyond this many zeros an exponent is kept, so that 1e999999999 stays short. */
  public static final int MOST_ZEROS = 40;

  private static final int DIGITS_IN_A_LONG = 18;

  private static final Pattern NUMBER =
      Pattern.compile("([+−-]?)(\\d*+)(?:\\.(\\d*+))?(?:[eE]([+-]?\\d{1,9}))?");

  /** Groups of three, or the Indian groups of two before the last three. */
  private static final Pattern GROUPED =
      Pattern.compile("[+−-]?(?!0_)\\d{1,3}(?:_\\d{2,3}(?=_))*+_\\d{3}(?:\\.\\d*)?");

  private Numbers() {}

  /** The normalized spelling of {@code text}, or null if it is no number in that notation. */
  public static @Nullable String canonical(String text, Notation notation) {
    String plain = notation.equals(Notation.PLAIN) ? text : withoutMarks(text, notation);
    return plain == null ? null : canonical(plain);
  }

  public static @Nullable String canonical(String text) {
    if (isShortDigits(text)) {
      return Long.toString(Long.parseLong(text));
    }
    Matcher number = NUMBER.matcher(text);
    if (!number.matches()) {
      return null;
    }
    String fraction = number.group(3) == null ? "" : number.group(3);
    String digits = number.group(2) + fraction;
    if (digits.isEmpty()) {
      return null;
    }
    int start = 0;
    int end = digits.length();
    while (start < end && digits.charAt(start) == '0') {
      start++;
    }
    while (end > start && digits.charAt(end - 1) == '0') {
      end--;
    }
    if (start == end) {
      return "0";
    }
    long exponent = number.group(4) == null ? 0 : Long.parseLong(number.group(4));
    String sign = number.group(1).isEmpty() || number.group(1).equals("+") ? "" : "-";
    return sign
        + spell(
            digits.substring(start, end), exponent - fraction.length() + (digits.length() - end));
  }

  private static boolean isShortDigits(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return !text.isEmpty() && text.length() <= DIGITS_IN_A_LONG;
  }

  private static String spell(String digits, long exponent) {
    long whole = digits.length() + exponent;
    if (exponent > MOST_ZEROS || whole < -MOST_ZEROS) {
      return digits + "e" + exponent;
    }
    if (exponent >= 0) {
      return digits + "0".repeat((int) exponent);
    }
    return whole > 0
        ? digits.substring(0, (int) whole) + "." + digits.substring((int) whole)
        : "0." + "0".repeat((int) -whole) + digits;
  }

  /** A thousands mark counts only where it groups digits, so "1,5" is never read as 15. */
  private static @Nullable String withoutMarks(String text, Notation notation) {
    StringBuilder plain = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      char mark = Character.isSpaceChar(c) ? ' ' : c == '’' ? '\'' : c;
      if (mark == notation.decimal()) {
        plain.append('.');
      } else if (Objects.equals(notation.thousands(), mark)) {
        plain.append('_');
      } else if (c == '.' || c == '_') {
        return null;
      } else {
        plain.append(c);
      }
    }
    if (plain.indexOf("_") >= 0 && !GROUPED.matcher(plain).matches()) {
      return null;
    }
    return plain.toString().replace("_", "");
  }
}
