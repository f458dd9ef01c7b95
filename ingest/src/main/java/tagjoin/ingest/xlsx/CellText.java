package tagjoin.ingest.xlsx;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.text.Notation;

/**
 * Converts a cell to the text of the value that it represents. A stored 46053 may become
 * "2026-01-31", and 922 "00922".
 */
final class CellText {
  /** A spreadsheet shows no more, and the digits after them are mostly binary noise. */
  private static final int SHOWN_DIGITS = 15;

  private static final int CENTS = 2;

  /** No double needs more characters, or a larger exponent. */
  private static final int LONGEST = 400;

  private final Workbook book;
  private final CellTimes times;

  CellText(Workbook book) {
    this.book = book;
    this.times = new CellTimes(book.from1904());
  }

  /** {@code notation} is the one that the cell's column is declared in. */
  String of(Cell cell, int row, @Nullable Notation notation) {
    return switch (cell.kind()) {
      case TEXT -> cell.stored();
      case NUMBER -> ofNumber(cell.stored(), cell.format(), notation);
      case ISO_TIME -> times.ofIso(cell.stored(), cell.format().meaning(), notation);
      case NO_RESULT ->
          throw TagjoinException.unfitData(
              "%s: The formula in %s has no stored result. Open the workbook in a spreadsheet and"
                  + " save it, or have its writer store values.",
              book.parts().file().line(row), new Address(row, cell.column()));
    };
  }

  private String ofNumber(String stored, CellFormat format, @Nullable Notation notation) {
    BigDecimal number = parse(stored);
    if (number == null) {
      return stored;
    }
    String time = times.ofDays(number, format.meaning(), notation);
    if (time != null) {
      return time;
    }
    String plain = padded(withoutNoise(number, stored).stripTrailingZeros(), format.digits());
    return notation == null ? plain : notation.write(plain);
  }

  /** Null for what is left as it is, such as the NaN or INF that some writers store. */
  private static @Nullable BigDecimal parse(String stored) {
    try {
      BigDecimal number = stored.length() > LONGEST ? null : new BigDecimal(stored);
      return number == null || Math.abs((long) number.scale()) > LONGEST ? null : number;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /**
   * 0.30000000000000004 is 0.3, but an id or an amount never loses a digit. One that is stored as a
   * whole number stays as it is. Any other gets the fewest digits that make the same double, though
   * past the fifteenth only as far as its cents.
   */
  private static BigDecimal withoutNoise(BigDecimal number, String stored) {
    if (number.precision() <= SHOWN_DIGITS
        || (number.stripTrailingZeros().scale() <= 0 && !hasExponent(stored))) {
      return number;
    }
    int most = number.precision() - number.scale() + CENTS;
    for (int digits = SHOWN_DIGITS; ; digits++) {
      BigDecimal rounded = number.round(new MathContext(digits, RoundingMode.HALF_UP));
      if (digits >= most || rounded.doubleValue() == number.doubleValue()) {
        return rounded;
      }
    }
  }

  private static boolean hasExponent(String stored) {
    return stored.indexOf('E') >= 0 || stored.indexOf('e') >= 0;
  }

  private static String padded(BigDecimal number, int digits) {
    int zeros = digits - Math.max(1, number.precision() - number.scale());
    return zeros <= 0
        ? number.toPlainString()
        : (number.signum() < 0 ? "-" : "") + "0".repeat(zeros) + number.abs().toPlainString();
  }
}
