package tagjoin.validate.findings;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.IntStream;
import tagjoin.data.key.LiteralShapes;
import tagjoin.data.row.Row;
import tagjoin.plan.compare.CellNormalizer;

/** An exact sum of decimals. For speed, short ones are added up in longs, one for each scale. */
public final class ExactSum {
  private static final int LONGEST_SHORT = 17;
  private static final long NEARLY_FULL = 1L << 62;

  private long[] byScale = new long[0];
  private BigDecimal rest = BigDecimal.ZERO;

  /** Adds a cell that {@link CellNormalizer} has normalized. Returns false if it is no number. */
  public boolean add(Row form) {
    byte[] bytes = form.bytes();
    int end = form.end() - 1;
    boolean negative = bytes[form.start()] == '-';
    long digits = 0;
    int scale = 0;
    for (int at = form.start() + (negative ? 1 : 0); at < end; at++) {
      if (form.length() > LONGEST_SHORT
          || (bytes[at] != '.' && !LiteralShapes.isDigit(bytes[at]))) {
        BigDecimal number = CellNormalizer.number(form);
        rest = number == null ? rest : rest.add(number);
        return number != null;
      }
      scale = bytes[at] == '.' ? end - at - 1 : scale;
      digits = bytes[at] == '.' ? digits : 10 * digits + bytes[at] - '0';
    }
    add(negative ? -digits : digits, scale);
    return !CellNormalizer.isNull(form);
  }

  private void add(long digits, int scale) {
    if (scale >= byScale.length) {
      byScale = Arrays.copyOf(byScale, scale + 1);
    }
    byScale[scale] += digits;
    if (Math.abs(byScale[scale]) > NEARLY_FULL) {
      rest = rest.add(BigDecimal.valueOf(byScale[scale], scale));
      byScale[scale] = 0;
    }
  }

  void add(ExactSum other) {
    rest = rest.add(other.value());
  }

  /** It has as many digits after the point as any of its terms. */
  public BigDecimal value() {
    return IntStream.range(0, byScale.length)
        .mapToObj(scale -> BigDecimal.valueOf(byScale[scale], scale))
        .reduce(rest, BigDecimal::add);
  }
}
