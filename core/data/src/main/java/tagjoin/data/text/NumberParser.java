package tagjoin.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads numbers in one {@link Notation}, exactly and at any length. A number has a sign, digits
 * with a decimal mark, and an exponent, as in "-1.5e3". One with thousands marks has no exponent.
 */
public final class NumberParser {
  private static final char TYPOGRAPHERS_MINUS = '−';
  private static final int NO_MARK = -1;
  private static final int GROUP = 3;
  private static final int EXPONENT_DIGITS = 9;

  private final char decimal;
  private final int thousands;
  private final boolean isTyped;
  private final CurrencyMarks currency;
  private final Cursor in = new Cursor();

  private NumberParser(Notation notation, boolean isTyped) {
    this.decimal = notation.decimal();
    this.thousands = notation.thousands() == null ? NO_MARK : notation.thousands();
    this.isTyped = isTyped;
    this.currency = new CurrencyMarks(notation.currencyMarks());
  }

  /** For text that is compared as a number. The caller must trim it. */
  public static NumberParser forText(Notation notation) {
    return new NumberParser(notation, false);
  }

  /**
   * For a typed column, whose values may be padded and may have declared currency marks. A negative
   * one may also be written "50,00-" or "(67.00)".
   */
  public static NumberParser forType(@Nullable Notation notation) {
    return new NumberParser(Objects.requireNonNullElse(notation, Notation.PLAIN), true);
  }

  /** The spelling of {@link Decimal#addTo}, or null if the text is no number in that notation. */
  public static @Nullable String canonical(String text, Notation notation) {
    byte[] bytes = text.getBytes(UTF_8);
    Decimal number = new Decimal();
    return forText(notation).parse(bytes, 0, bytes.length, number) ? number.toString() : null;
  }

  public static @Nullable String canonical(String text) {
    return canonical(text, Notation.PLAIN);
  }

  /** Returns false if the text is no number. */
  public boolean parse(byte[] bytes, int start, int end, Decimal into) {
    in.view(bytes, start, end);
    boolean negative =
        !isTyped
            ? readSign()
            : currency.areDeclared() ? readSignAndCurrency() : readSignAtEitherEnd();
    into.clear();
    int whole = into.readDigits(in);
    boolean grouped = thousands != NO_MARK && skipThousandsMark();
    if (grouped && !readGroups(whole, into)) {
      return false;
    }
    int fraction = in.skip(decimal) ? into.readDigits(in) : 0;
    long exponent = 0;
    if (!in.isAtEnd() && !grouped && (in.skip('e') || in.skip('E'))) {
      boolean below = readSign();
      int size = in.number(1, EXPONENT_DIGITS);
      if (size == Cursor.NONE) {
        return false;
      }
      exponent = below ? -size : size;
    }
    into.finish(negative, exponent - fraction);
    return in.isAtEnd() && whole + fraction > 0;
  }

  /** Returns whether it is a minus. */
  private boolean readSign() {
    return !in.isAtDigit() && !in.skip('+') && (in.skip('-') || in.skip(TYPOGRAPHERS_MINUS));
  }

  /** A mark may stand outside the sign or inside it, as in "$-40.00" and "-$40.00". */
  private boolean readSignAndCurrency() {
    in.strip();
    boolean first = currency.skipFirst(in);
    boolean last = currency.skipLast(in);
    boolean negative = readSignAtEitherEnd();
    in.stripSpaces();
    if (!first) {
      currency.skipFirst(in);
    }
    if (!last) {
      currency.skipLast(in);
    }
    return negative;
  }

  private boolean readSignAtEitherEnd() {
    in.strip();
    if (in.isAtEnd() || in.bytes[in.end - 1] >= '0') {
      return readSign();
    }
    if (in.bytes[in.end - 1] == ')' && in.skip('(')) {
      in.end--;
      in.strip();
      return true;
    }
    boolean minus = in.skipLast('-') || in.skipLast(TYPOGRAPHERS_MINUS);
    if (!minus && !in.skipLast('+')) {
      return readSign();
    }
    in.strip();
    return minus;
  }

  /**
   * Reads the groups after the first: threes, or the Indian twos before a last three. A mark counts
   * only where it groups digits, so "1,5" is never read as 15.
   */
  private boolean readGroups(int first, Decimal into) {
    if (first < 1 || first > GROUP || (first == 1 && into.precision() == 0)) {
      return false;
    }
    int group = into.readDigits(in);
    while ((group == GROUP || group == GROUP - 1) && skipThousandsMark()) {
      group = into.readDigits(in);
    }
    return group == GROUP;
  }

  /** Any space stands for the space, and the typographer's apostrophe for the plain one. */
  private boolean skipThousandsMark() {
    int next = in.peek();
    boolean found =
        next == thousands
            || (thousands == ' ' && Character.isSpaceChar(next))
            || (thousands == '\'' && next == '’');
    if (found) {
      in.next();
    }
    return found;
  }
}
