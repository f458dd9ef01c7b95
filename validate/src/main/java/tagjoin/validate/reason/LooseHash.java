package tagjoin.validate.reason;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import tagjoin.core.key.Dates;
import tagjoin.core.key.Numbers;
import tagjoin.core.key.Texts;
import tagjoin.core.row.ByteHash;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Row;
import tagjoin.core.row.Swar;

/**
 * A hash that is equal for keys that are near misses of each other, so that shuffling by it brings
 * them to one reducer. It covers each column's loosest form: a date's digits, else a number's, else
 * the {@link Letters}, all without the zeros at either end.
 */
public final class LooseHash {
  private static final String MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec";
  private static final int LOWER_CASE = 0x20;
  private static final int LONGEST_DATE = 48;

  private final Bytes form = new Bytes();

  public long of(Row key) {
    long hash = 0;
    for (int at = key.start(); at < key.end(); ) {
      int end = Fields.endOf(key.bytes(), at);
      hash = 31 * hash + ofValue(key.bytes(), at, end);
      at = end + 1;
    }
    return hash;
  }

  private long ofValue(byte[] bytes, int start, int end) {
    if (isDigits(bytes, start, end)) {
      return withoutOuterZeros(bytes, start, end);
    }
    form.clear();
    if (!addPlainLetters(bytes, start, end)) {
      form.clear();
      form.add(loosest(requireNonNull(Fields.value(bytes, start, end))).getBytes(UTF_8));
    }
    return withoutOuterZeros(form.array(), 0, form.length());
  }

  /** The definition. The methods on bytes only get there faster. */
  static String loosest(String value) {
    String tidy = Texts.tidy(value);
    LocalDate date = Dates.read(tidy);
    if (date != null) {
      return Letters.of(date.toString());
    }
    String number = Numbers.canonical(tidy);
    return Letters.of(number == null ? tidy : number.replaceFirst("e.*", ""));
  }

  private static boolean isDigits(byte[] bytes, int start, int end) {
    long others = 0;
    for (int at = start; at < end; at += Long.BYTES) {
      long value = Swar.word(bytes, at) ^ Swar.repeated('0');
      others |=
          (value | ((value & ~Swar.HIGH_BITS) + Swar.repeated(0x80 - 10)))
              & Swar.firstBytes(end - at);
    }
    return (others & Swar.HIGH_BITS) == 0;
  }

  /**
   * Does the work for ASCII and Chinese text, unless the value may be a date or have an exponent.
   */
  private boolean addPlainLetters(byte[] bytes, int start, int end) {
    int letters = 0;
    int digits = 0;
    boolean exponent = false;
    for (int at = start; at < end; at++) {
      int b = bytes[at] & 0xFF;
      if (isDigit(bytes[at])) {
        form.add(b);
        digits++;
      } else if (isLetter(bytes[at])) {
        form.add(b | LOWER_CASE);
        exponent = letters++ == 0 && (b | LOWER_CASE) == 'e';
      } else if (b >= 0xE4 && b <= 0xE9 && digits == 0) {
        form.add(bytes, at, at + 3);
        at += 2;
      } else if (b >= 0x80) {
        return false;
      }
    }
    return !exponent
        && (digits < 5 || end - start > LONGEST_DATE || !mayBeADate(bytes, start, end, letters));
  }

  private static boolean mayBeADate(byte[] bytes, int start, int end, int letters) {
    for (int at = start; letters >= 3 && at + 3 <= end; at++) {
      if (isLetter(bytes[at])
          && (at == start || !isLetter(bytes[at - 1]) || at - start <= 4)
          && isMonth(bytes, at)) {
        return true;
      }
    }
    // Otherwise a date starts with its year. One of ten characters already has all eight digits.
    return letters <= 2
        && (bytes[start] <= ' '
            || (isDigits(bytes, start, start + 4) && !isPaddedDate(bytes, start, end)));
  }

  private static boolean isPaddedDate(byte[] bytes, int start, int end) {
    return end - start == 10
        && isDigits(bytes, start + 5, start + 7)
        && isDigits(bytes, start + 8, end);
  }

  private static boolean isMonth(byte[] bytes, int at) {
    for (int month = 0; month < MONTHS.length(); month += 4) {
      if ((bytes[at] | LOWER_CASE) == MONTHS.charAt(month)
          && (bytes[at + 1] | LOWER_CASE) == MONTHS.charAt(month + 1)
          && (bytes[at + 2] | LOWER_CASE) == MONTHS.charAt(month + 2)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  private static boolean isLetter(byte b) {
    return (b | LOWER_CASE) >= 'a' && (b | LOWER_CASE) <= 'z';
  }

  static long withoutOuterZeros(byte[] bytes, int from, int to) {
    int start = from;
    int end = to;
    while (start < end && bytes[start] == '0') {
      start++;
    }
    while (end > start && bytes[end - 1] == '0') {
      end--;
    }
    return ByteHash.of(bytes, start, end);
  }
}
