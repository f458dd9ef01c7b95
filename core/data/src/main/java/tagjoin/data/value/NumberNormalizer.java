package tagjoin.data.value;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Int128;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.Notation;
import tagjoin.data.text.NumberParser;
import tagjoin.data.text.ShortDecimals;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.data.type.ComparisonRule;

/** Reads numbers as a {@link ComparisonRule} compares them: exactly, or rounded to binary. */
public final class NumberNormalizer implements ValueNormalizer {

  private final ComparisonRule rule;
  private final ColumnType own;
  private final NumberParser parser;
  private final ValueCodec codec;
  private final Floats rounding;
  private final Floats printing;
  private final Decimal number = new Decimal();
  private final Int128 whole = new Int128();

  /** Whether the last cell is in {@link #number}. If not, it is in {@link #binary}. */
  private boolean isExact;

  private double binary;

  private NumberNormalizer(ComparisonRule rule, ColumnType own, NumberParser parser) {
    this.rule = rule;
    this.own = own;
    this.parser = parser;
    this.codec = ValueCodec.of(own);
    this.rounding = new Floats(rule == ComparisonRule.FLOATS || own.kind() == Kind.FLOAT);
    this.printing = new Floats(rule == ComparisonRule.FLOATS);
  }

  public static NumberNormalizer ofType(ComparisonRule rule, ColumnType own) {
    return new NumberNormalizer(rule, own, NumberParser.forType(own.notation()));
  }

  /** For text that a key reads as numbers. */
  public static NumberNormalizer ofText(ComparisonRule rule, Notation notation) {
    return new NumberNormalizer(rule, ColumnType.STRING, NumberParser.forText(notation));
  }

  @Override
  public boolean normalize(byte[] bytes, int start, int end, Bytes out) {
    if (!read(bytes, start, end)) {
      return false;
    }
    Decimal finite = number();
    if (finite == null) {
      printing.print(binary, out);
    } else {
      finite.addTo(out);
    }
    return true;
  }

  /** The number in a cell that is not null, or null if it has no finite one. */
  public @Nullable Decimal numberIn(byte[] bytes, int start, int end) {
    return read(bytes, start, end) ? number() : null;
  }

  /** The same as a {@link BigDecimal}. It leaves {@link #number} undefined. */
  public @Nullable BigDecimal exactIn(byte[] bytes, int start, int end) {
    long unscaled =
        own.kind() == Kind.DECIMAL && rule == ComparisonRule.EXACT_NUMBERS
            ? ShortDecimals.unscaled(bytes, start, end, own.scale(), own.decimalMark())
            : ShortDecimals.NONE;
    if (unscaled != ShortDecimals.NONE) {
      return BigDecimal.valueOf(unscaled, own.scale());
    }
    Decimal found = numberIn(bytes, start, end);
    return found == null ? null : found.toBigDecimal();
  }

  /** The last cell that was read, or null if it is NaN or infinite. */
  public @Nullable Decimal number() {
    if (!isExact && Double.isFinite(binary)) {
      printing.toDecimal(binary, number);
      isExact = true;
    }
    return isExact ? number : null;
  }

  /** Takes a cell that is not null. Returns false if it is no number. */
  boolean read(byte[] bytes, int start, int end) {
    if (BinaryCell.isAt(bytes, start) || own.kind() == Kind.BOOLEAN) {
      // A decimal that a file stores may exceed its type's precision, and is still a number.
      if (!codec.read(bytes, start, end) && own.kind() != Kind.DECIMAL) {
        return false;
      }
      if (own.isFloatingPoint()) {
        return takeBinary(Floats.fromOrdered(codec.value.low()));
      }
      number.set(codec.value, own.scale());
    } else if (!parser.parse(bytes, start, end, number)) {
      Double nonFinite = own.isNumber() ? Floats.nonFinite(bytes, start, end) : null;
      return nonFinite != null && takeBinary(nonFinite);
    }
    isExact = true;
    if (rule != ComparisonRule.EXACT_NUMBERS && !isAnInteger()) {
      binary = rounding.nearest(number);
      // A finite number that overflows must not equal infinity.
      isExact = Double.isInfinite(binary);
    }
    return true;
  }

  private boolean takeBinary(double value) {
    binary = value;
    isExact = false;
    return true;
  }

  /** A number in text counts as an integer if it could be one, and otherwise as a decimal. */
  private boolean isAnInteger() {
    if (!own.isText() || !number.fits(SortKeyEncoder.DIGITS_IN_AN_INTEGER, 0)) {
      return own.isInteger();
    }
    number.toUnscaled(0, whole);
    return whole.high() == 0 || whole.high() == -1;
  }

  /** The double that is nearest to the last cell, with 0 for -0. */
  double nearestDouble(Floats doubles) {
    // Under FLOATS the float 1.1 counts as the number 1.1, which is not the double that equals it.
    Decimal finite = isExact || rule == ComparisonRule.FLOATS ? number() : null;
    return (finite == null ? binary : doubles.nearest(finite)) + 0.0;
  }

  /** How far the last cell lies from its nearest double, if it is an integer that none holds. */
  long distanceFrom(double nearest) {
    return isExact && SortKeyEncoder.isALargeInteger(nearest)
        ? SortKeyEncoder.distance(number.toBigDecimal(), nearest)
        : 0;
  }
}
