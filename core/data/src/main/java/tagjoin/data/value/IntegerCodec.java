package tagjoin.data.value;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Digits;
import tagjoin.data.bytes.Int128;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.NumberParser;
import tagjoin.data.type.ColumnType;

/** Whole numbers, signed or not. "007" and "7.0" are both 7. */
final class IntegerCodec extends ValueCodec {
  private final NumberParser parser;
  private final Decimal number = new Decimal();
  private final Int128 least = new Int128();
  private final Int128 greatest = new Int128();

  IntegerCodec(ColumnType type) {
    super(type);
    parser = NumberParser.forType(type.notation());
    if (type.kind() == ColumnType.Kind.UNSIGNED) {
      greatest.set(0, -1L >>> (Long.SIZE - type.precision()));
    } else {
      greatest.set(Long.MAX_VALUE >>> (Long.SIZE - type.precision()));
      least.set(~greatest.low());
    }
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end) {
    long digits = end - start <= Digits.MOST ? Digits.read(bytes, start, end) : -1;
    spelling =
        digits >= 0 && (bytes[start] != '0' || end - start == 1)
            ? Spelling.PLAIN
            : Spelling.UNKNOWN;
    if (digits >= 0 && start < end) {
      value.set(digits);
    } else if (parser.parse(bytes, start, end, number)
        && number.fits(Decimal.DIGITS_IN_128_BITS, 0)) {
      number.toUnscaled(0, value);
    } else {
      return false;
    }
    return isInRange();
  }

  @Override
  public boolean isInRange() {
    return !value.isBefore(least) && !greatest.isBefore(value);
  }

  @Override
  public void print(Bytes out) {
    if (value.high() == 0 && value.low() >= 0) {
      Digits.add(value.low(), 1, out);
    } else {
      number.set(value, 0).addTo(out);
    }
  }

  @Override
  public boolean isAsWritten(byte[] bytes, int start, int end) {
    return end - start == 1
        ? Digits.isDigit(bytes[start])
        : Digits.isPlainInteger(bytes, bytes[start] == '-' ? start + 1 : start, end);
  }
}
