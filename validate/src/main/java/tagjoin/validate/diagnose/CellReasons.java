package tagjoin.validate.diagnose;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tagjoin.data.key.How;
import tagjoin.data.key.LiteralShapes;
import tagjoin.data.row.Row;
import tagjoin.data.text.Texts;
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

  private final LooseHash loose = new LooseHash();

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

  /** Whether both are plain numbers and not equal. That is common, and is told from the bytes. */
  private static boolean areOtherNumbers(Row left, Row right) {
    int leftEnd = LiteralShapes.endOfPlainDecimal(left.bytes(), left.start(), left.end() - 1);
    int rightEnd = LiteralShapes.endOfPlainDecimal(right.bytes(), right.start(), right.end() - 1);
    return leftEnd > left.start()
        && rightEnd > right.start()
        && !Arrays.equals(
            left.bytes(), left.start(), leftEnd, right.bytes(), right.start(), rightEnd);
  }
}
