package tagjoin.plan.column;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.List;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.key.KeyNormalizer;
import tagjoin.data.key.KeyPart;
import tagjoin.data.row.Fields;
import tagjoin.data.text.DatePattern;
import tagjoin.data.text.NumberParser;
import tagjoin.data.text.Texts;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.data.type.MergedType;
import tagjoin.data.value.MergedSpelling;
import tagjoin.data.value.ValueNormalizer;
import tagjoin.spec.Side;

/**
 * A key column of the result that a right or full join fills from either side. If the sides have
 * types, or write numbers or dates differently, their values are brought to one notation.
 */
public record MergedKey(KeyPart left, KeyPart right, ColumnType leftType, ColumnType rightType) {
  ColumnType type() {
    if (hasTwoNotations()) {
      return ColumnType.of(left.how().isDate() ? Kind.ANY_MOMENT : Kind.ANY_NUMBER);
    }
    return new MergedType(leftType, rightType).type();
  }

  /**
   * Whether {@link #spelling} is needed. If the types differ, a side's binary cells must at least
   * be printed.
   */
  boolean respells() {
    return hasTwoNotations()
        || new MergedType(leftType, rightType).respells()
        || !leftType.equals(rightType);
  }

  private boolean hasTwoNotations() {
    return (left.how().isNumber() || left.how().isDate())
        && !new MergedType(leftType, rightType).respells()
        && !(left.notation().equals(right.notation()) && leftType.equals(rightType));
  }

  /** Gives a cell of one side as the merged column has it. One that it refuses keeps its text. */
  ValueNormalizer spelling(Side side) {
    if (new MergedType(leftType, rightType).respells()) {
      return MergedSpelling.of(side.pick(leftType, rightType), side.pick(rightType, leftType));
    }
    if (!hasTwoNotations()) {
      return (bytes, start, end, out) -> false;
    }
    KeyPart part = side.pick(left, right);
    DatePattern pattern = DatePattern.of(part.notation());
    return pattern != null && pattern.readsATime() ? inIso(pattern) : normalized(side, part);
  }

  private static ValueNormalizer inIso(DatePattern pattern) {
    return (bytes, start, end, out) -> {
      String iso = pattern.inIso(tidy(bytes, start, end));
      if (iso != null) {
        out.add(iso.getBytes(UTF_8));
      }
      return iso != null;
    };
  }

  private static ValueNormalizer normalized(Side side, KeyPart part) {
    // Against a float, comparing rounds a number in text, but the output keeps every digit.
    KeyNormalizer normalizer =
        new KeyNormalizer(
            part.type().isText() ? KeyPart.ofText(0, part.how(), part.notation()) : part);
    return (bytes, start, end, out) -> {
      int before = out.length();
      boolean valid = normalizer.normalize(bytes, start, end, out);
      if (!valid
          && part.how().isNumber()
          && NumberParser.canonical(tidy(bytes, start, end)) != null) {
        throw passesForANumber(side, requireNonNull(Fields.value(bytes, start, end)));
      }
      return out.length() > before;
    };
  }

  private static String tidy(byte[] bytes, int start, int end) {
    return Texts.tidy(requireNonNull(Fields.value(bytes, start, end)));
  }

  private static TagjoinException passesForANumber(Side side, String value) {
    return TagjoinException.unfitData(
        "The %s key %s is not a number with the declared decimal and thousands marks, but would"
            + " look like one in the output's merged key column. Fix the value, or correct"
            + " %s_decimal and %s_thousands.",
        side, Message.key(List.of(value)), side, side);
  }
}
