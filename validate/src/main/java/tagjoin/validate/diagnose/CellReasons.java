package tagjoin.validate.diagnose;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.key.How;
import tagjoin.data.key.KeyPart;
import tagjoin.data.row.Row;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.Notation;
import tagjoin.data.text.NumberParser;
import tagjoin.data.text.Texts;
import tagjoin.data.type.ColumnType;
import tagjoin.plan.compare.CellNormalizer;
import tagjoin.plan.compare.ComparedColumn;

/** Says why two compared cells differ. */
public final class CellReasons {
  private static final Why VALUE = new Why("value", null, null);

  /**
   * The {@code _reason}, and the setting that would make the cells equal, if there is one.
   *
   * @param fix the comparison under which the cells would be the same
   * @param marks the decimal and thousands marks under which they are numbers
   */
  public record Why(String reason, @Nullable How fix, @Nullable Marks marks) {}

  private final LooseHash loose = new LooseHash(List.of(KeyPart.of(0, ColumnType.STRING)));
  private final NumberParser numbers = NumberParser.forText(Notation.PLAIN);
  private final Decimal leftNumber = new Decimal();
  private final Decimal rightNumber = new Decimal();

  /** Takes two cells that {@link CellNormalizer} has normalized. */
  public Why between(ComparedColumn column, Row left, Row right) {
    if (CellNormalizer.isNull(left) || CellNormalizer.isNull(right)) {
      return new Why(CellNormalizer.isNull(left) ? "left_null" : "right_null", null, null);
    }
    if (CellNormalizer.isUnreadable(left) || CellNormalizer.isUnreadable(right)) {
      return new Why(
          Reason.UNREADABLE.toString(), null, column.isNumber() ? marksOf(left, right) : null);
    }
    Difference near =
        column.left().isText() && !areOtherNumbers(left, right) && loose.of(left) == loose.of(right)
            ? Difference.between(Spellings.of(left).get(0), Spellings.of(right).get(0))
            : null;
    return near == null
        ? VALUE
        : new Why(
            near.reason().toString(), near.fix(), near.fix() == null ? marksOf(left, right) : null);
  }

  private static @Nullable Marks marksOf(Row left, Row right) {
    return Marks.of(Texts.tidy(CellNormalizer.text(left)), Texts.tidy(CellNormalizer.text(right)));
  }

  /** Whether both are plain numbers and not equal. That is common, and needs no strings. */
  private boolean areOtherNumbers(Row left, Row right) {
    return numbers.parse(left.bytes(), left.start(), left.end() - 1, leftNumber)
        && numbers.parse(right.bytes(), right.start(), right.end() - 1, rightNumber)
        && !leftNumber.isSameAs(rightNumber);
  }
}
