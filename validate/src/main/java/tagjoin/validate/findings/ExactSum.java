package tagjoin.validate.findings;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Digits;
import tagjoin.data.text.Decimal;

/** An exact sum of decimals. For speed, short ones are added up in longs, one for each scale. */
public final class ExactSum {
  private static final long NEARLY_FULL = 1L << 62;

  private long[] byScale = new long[0];
  private BigDecimal rest = BigDecimal.ZERO;

  /** Adds a number, if there is one, and returns whether there was. */
  public boolean add(@Nullable Decimal number) {
    if (number == null) {
      return false;
    }
    int scale = Math.toIntExact(number.scale());
    if (Math.max(number.precision(), number.wholeDigits()) > Digits.MOST) {
      rest = rest.add(number.toBigDecimal());
    } else {
      add(number.coefficient() * Decimal.tenTo(Math.max(0, -scale)), Math.max(0, scale));
    }
    return true;
  }

  /** Adds a number of at most 18 digits, of which {@code scale} stand after the point. */
  public void add(long digits, int scale) {
    if (scale >= byScale.length) {
      byScale = Arrays.copyOf(byScale, scale + 1);
    }
    byScale[scale] += digits;
    if (Math.abs(byScale[scale]) > NEARLY_FULL) {
      rest = rest.add(BigDecimal.valueOf(byScale[scale], scale));
      byScale[scale] = 0;
    }
  }

  public void add(BigDecimal number) {
    rest = rest.add(number);
  }

  public void add(ExactSum other) {
    add(other.value());
  }

  /** It has as many digits after the point as any of its terms. */
  public BigDecimal value() {
    return IntStream.range(0, byScale.length)
        .mapToObj(scale -> BigDecimal.valueOf(byScale[scale], scale))
        .reduce(rest, BigDecimal::add);
  }
}
