package tagjoin.data.value;

import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ComparisonRule;

/**
 * Normalizes the cells of one column by a {@link ComparisonRule}, so that two values have the same
 * text exactly when they are equal. Against a decimal, the integer "005" becomes "5", and so does
 * the decimal "5.00". Unlike a {@link ValueCodec}, it also takes a value that its type cannot hold,
 * such as a bound that a job file gives. Each thread needs its own.
 */
@FunctionalInterface
public interface ValueNormalizer {
  /** Adds the normalized text of a cell that is not null. Returns false if it is no such value. */
  boolean normalize(byte[] bytes, int start, int end, Bytes out);

  /** The same for one string, which gives null if it is no such value. */
  default @Nullable String normalize(String written) {
    Bytes cell = Bytes.of(written);
    Bytes out = new Bytes();
    return normalize(cell.array(), 0, cell.length(), out) ? out.toText() : null;
  }

  /** The normalizer for a column of the type {@code own}. */
  static ValueNormalizer of(ComparisonRule rule, ColumnType own) {
    return switch (rule) {
      case EXACT_NUMBERS, FLOATS, DOUBLES -> NumberNormalizer.ofType(rule, own);
      case MOMENTS -> new MomentNormalizer(own);
      case BOOLEANS -> printing(ValueCodec.of(own));
    };
  }

  private static ValueNormalizer printing(ValueCodec codec) {
    return (bytes, start, end, out) -> {
      boolean valid = codec.read(bytes, start, end);
      if (valid) {
        codec.print(out);
      }
      return valid;
    };
  }
}
