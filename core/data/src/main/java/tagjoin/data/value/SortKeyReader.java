package tagjoin.data.value;

import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.Moment;
import tagjoin.data.text.ShortDecimals;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ComparisonRule;

/** Reads the cells of one column as the sort keys of a {@link SortKeyEncoder}, in one thread. */
public final class SortKeyReader {
  private final SortKeyEncoder encoder;
  private final @Nullable MomentNormalizer moments;
  private final NumberNormalizer numbers;
  private final char mark;
  private final Floats doubles = new Floats(false);

  SortKeyReader(SortKeyEncoder encoder, ColumnType own) {
    this.encoder = encoder;
    this.mark = own.decimalMark();
    this.moments = encoder.isOfMoments() ? new MomentNormalizer(own) : null;
    this.numbers = NumberNormalizer.ofType(encoder.comparison(), own);
  }

  /** Encodes a cell. Returns false if it is null. */
  public boolean read(byte[] bytes, int start, int end, SortKey into) {
    return start < end && read(bytes, start, end, RoundingMode.UNNECESSARY, into);
  }

  /**
   * Encodes any text, and returns false if it is no value of the type. A number that falls between
   * two sort keys is rounded.
   */
  public boolean read(String text, RoundingMode rounding, SortKey into) {
    Bytes cell = Bytes.of(text);
    return read(cell.array(), 0, cell.length(), rounding, into);
  }

  private boolean read(byte[] bytes, int start, int end, RoundingMode rounding, SortKey into) {
    if (moments != null) {
      Moment moment = moments.read(bytes, start, end);
      if (moment != null) {
        into.set(moment.second(), moment.nanoOfSecond());
      }
      return moment != null;
    }
    if (encoder.comparison() == ComparisonRule.EXACT_NUMBERS) {
      long unscaled = ShortDecimals.unscaled(bytes, start, end, encoder.scale(), mark);
      if (unscaled != ShortDecimals.NONE) {
        into.set(unscaled);
        return true;
      }
      return numbers.read(bytes, start, end) && setExact(numbers.number(), rounding, into);
    }
    if (!numbers.read(bytes, start, end)) {
      return false;
    }

    double nearest = numbers.nearestDouble(doubles);
    SortKeyEncoder.setDouble(nearest, numbers.distanceFrom(nearest), into);
    return true;
  }

  private boolean setExact(@Nullable Decimal number, RoundingMode rounding, SortKey into) {
    // Only a number far beyond any type's digits needs an exponent.
    if (number == null || number.needsAnExponent()) {
      return false;
    }
    if (number.fits(Decimal.DIGITS_IN_128_BITS, encoder.scale())) {
      number.toUnscaled(encoder.scale(), into);
    } else {
      encoder.setExact(number.toBigDecimal(), rounding, into);
    }
    return true;
  }
}
