package tagjoin.plan.column;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.key.KeyNormalizer;
import tagjoin.data.key.KeyPart;
import tagjoin.data.text.DatePattern;
import tagjoin.data.text.Numbers;
import tagjoin.data.text.Texts;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.data.type.MergedType;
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

  boolean respells() {
    return hasTwoNotations() || new MergedType(leftType, rightType).respells();
  }

  private boolean hasTwoNotations() {
    return (left.how().isNumber() || left.how().isDate())
        && !new MergedType(leftType, rightType).respells()
        && !(left.notation().equals(right.notation()) && leftType.equals(rightType));
  }

  /** Gives a value of one side in the merged notation, or null if it is no number or date. */
  Function<String, @Nullable String> spelling(Side side) {
    if (hasTwoNotations()) {
      KeyPart part = side.pick(left, right);
      DatePattern pattern = DatePattern.of(part.notation());
      if (pattern != null) {
        return value -> pattern.inIso(Texts.tidy(value));
      }
      // Against a float, comparing rounds a number in text, but the output keeps every digit.
      KeyNormalizer normalizer =
          new KeyNormalizer(
              part.type().isText() ? KeyPart.ofText(0, part.how(), part.notation()) : part);
      return value -> {
        String spelt = normalizer.canonical(value);
        if (spelt == null
            && part.how().isNumber()
            && Numbers.canonical(Texts.tidy(value)) != null) {
          throw passesForANumber(side, value);
        }
        return spelt;
      };
    }
    MergedType merged = new MergedType(leftType, rightType);
    ColumnType own = side.pick(leftType, rightType).against(side.pick(rightType, leftType));
    return value -> merged.spell(own, value.strip());
  }

  private static TagjoinException passesForANumber(Side side, String value) {
    return TagjoinException.unfitData(
        "The %s key %s is not a number with the declared decimal and thousands marks, but would"
            + " look like one in the output's merged key column. Fix the value, or correct"
            + " %s_decimal and %s_thousands.",
        side, Message.key(List.of(value)), side, side);
  }
}
