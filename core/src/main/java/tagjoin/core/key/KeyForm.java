package tagjoin.core.key;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Swar;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.Values;

/** Brings one key column's values to the form in which equal keys are equal bytes. */
final class KeyForm {
  private static final String ISO_DATE = "yyyy-mm-dd";

  private final KeyPart part;
  private final @Nullable DateTimeFormatter pattern;

  KeyForm(KeyPart part) {
    this.part = part;
    String declared = part.notation().pattern();
    this.pattern = declared == null ? null : Dates.formatter(declared);
  }

  /** Whether a value is already in that form. This is the common case, and makes no string. */
  boolean isCanonical(byte[] bytes, int start, int end) {
    return part.type() == null
        && switch (part.how()) {
          case EXACT -> true;
          case TEXT -> isTidy(bytes, start, end);
          case IGNORE_CASE -> isLowerAscii(bytes, start, end);
          case NUMBER -> isPlainInteger(bytes, start, end);
          case DATE -> pattern == null && isIsoDate(bytes, start, end);
        };
  }

  /** The form of {@code value}: empty if it is only spaces, null if it is no number or date. */
  @Nullable String canonical(String value) {
    String tidy = Texts.tidy(value);
    ColumnType type = part.type();
    if (tidy.isEmpty() || type != null) {
      return type == null ? tidy : Values.canonical(type, tidy);
    }
    return switch (part.how()) {
      case EXACT -> value;
      case TEXT -> tidy;
      case IGNORE_CASE -> Texts.caseless(tidy);
      case NUMBER -> Numbers.canonical(tidy, part.notation());
      case DATE -> {
        LocalDate date = pattern == null ? Dates.read(tidy) : Dates.read(tidy, pattern);
        yield date == null ? null : date.toString();
      }
    };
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

  private static boolean isPlainInteger(byte[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      if (bytes[at] < '0' || bytes[at] > '9') {
        return false;
      }
    }
    return bytes[start] != '0' && end - start <= Numbers.MOST_ZEROS;
  }

  /** Leaves the last days of a month to the slow path, which knows the calendar. */
  private static boolean isIsoDate(byte[] bytes, int start, int end) {
    if (end - start != ISO_DATE.length()) {
      return false;
    }
    for (int i = 0; i < ISO_DATE.length(); i++) {
      byte b = bytes[start + i];
      if (ISO_DATE.charAt(i) == '-' ? b != '-' : b < '0' || b > '9') {
        return false;
      }
    }
    int month = (bytes[start + 5] - '0') * 10 + bytes[start + 6] - '0';
    int day = (bytes[start + 8] - '0') * 10 + bytes[start + 9] - '0';
    return month >= 1 && month <= 12 && day >= 1 && day <= 28;
  }
}
