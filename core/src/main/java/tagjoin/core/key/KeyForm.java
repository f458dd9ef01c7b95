package tagjoin.core.key;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import tagjoin.core.job.How;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Swar;
import tagjoin.core.text.DatePattern;
import tagjoin.core.text.Dates;
import tagjoin.core.text.Numbers;
import tagjoin.core.text.Texts;
import tagjoin.core.type.Comparison;

/** Brings one key column's values to the form in which equal keys are equal bytes. */
public final class KeyForm {
  /** An integer of this many digits is a float too. */
  private static final int DIGITS_IN_A_FLOAT = 7;

  private final KeyPart part;
  private final @Nullable DatePattern pattern;

  public KeyForm(KeyPart part) {
    this.part = part;
    this.pattern = DatePattern.of(part.notation());
  }

  /** Whether a value is already in that form. This is the common case, and makes no string. */
  public boolean isCanonical(byte[] bytes, int start, int end) {
    Comparison byValue = part.byValue();
    if (byValue == null) {
      return switch (part.how()) {
        case EXACT -> true;
        case TEXT -> isTidy(bytes, start, end);
        case IGNORE_CASE -> isLowerAscii(bytes, start, end);
        case NUMBER -> Shapes.isPlainInteger(bytes, start, end);
        case DATE -> pattern == null && Shapes.isIsoDate(bytes, start, end);
      };
    }
    return switch (byValue) {
      case EXACT_NUMBERS -> Shapes.isPlainInteger(bytes, start, end);
      case FLOATS, DOUBLES ->
          end - start <= DIGITS_IN_A_FLOAT && Shapes.isPlainInteger(bytes, start, end);
      case MOMENTS -> part.type().notation() == null && Shapes.isIsoDate(bytes, start, end);
      case BOOLEANS -> false;
    };
  }

  /** The form of {@code value}: empty if it is only padding, null if it is no number or date. */
  public @Nullable String canonical(String value) {
    String tidy = Texts.tidy(value);
    Comparison byValue = part.byValue();
    if (tidy.isEmpty()) {
      return tidy;
    }
    if (byValue != null) {
      return byValue(byValue, tidy);
    }
    return switch (part.how()) {
      case EXACT -> value;
      case TEXT -> tidy;
      case IGNORE_CASE -> Texts.caseless(tidy);
      case NUMBER -> Numbers.canonical(tidy, part.notation());
      case DATE -> {
        LocalDate date = pattern == null ? Dates.read(tidy) : pattern.read(tidy);
        yield date == null ? null : date.toString();
      }
    };
  }

  private @Nullable String byValue(Comparison comparison, String tidy) {
    boolean written = part.how() == How.NUMBER && !part.type().isNumber();
    String value = written ? Numbers.canonical(tidy, part.notation()) : tidy;
    if (value == null || (written && comparison == Comparison.EXACT_NUMBERS)) {
      return value;
    }
    String form = comparison.form(part.type(), value);
    boolean hasTimeOfDay = part.how() == How.DATE && form != null && form.contains(":");
    return hasTimeOfDay ? null : form;
  }

  private static boolean isTidy(byte[] bytes, int start, int end) {
    long seen = 0;
    for (int at = start; at < end; at += Long.BYTES) {
      seen |= Swar.word(bytes, at) & Swar.firstBytes(end - at);
    }
    if ((seen & Swar.HIGH_BITS) == 0) {
      return bytes[start] > ' ' && bytes[end - 1] > ' ';
    }
    return (bytes[start] & 0xFF) > ' '
        && (bytes[end - 1] & 0xFF) > ' '
        && hasOnlyStableLetters(bytes, start, end);
  }

  /** U+00C0 to U+02FF and U+4000 to U+9FFF hold no space, and composing leaves them alone. */
  private static boolean hasOnlyStableLetters(byte[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      int b = bytes[at] & 0xFF;
      if (b >= 0xC0 && !(b >= 0xC3 && b <= 0xCB) && !(b >= 0xE4 && b <= 0xE9)) {
        return bytes[start] == Fields.EMPTY;
      }
    }
    return true;
  }

  private static boolean isLowerAscii(byte[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      if (bytes[at] < 0 || (bytes[at] >= 'A' && bytes[at] <= 'Z')) {
        return bytes[start] == Fields.EMPTY;
      }
    }
    return bytes[start] > ' ' && bytes[end - 1] > ' ';
  }
}
