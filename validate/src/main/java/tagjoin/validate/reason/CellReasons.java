package tagjoin.validate.reason;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tagjoin.core.compare.CellForms;
import tagjoin.core.compare.ComparedColumn;
import tagjoin.core.job.How;
import tagjoin.core.key.Shapes;
import tagjoin.core.row.Row;

/** Says why two compared cells differ. */
public final class CellReasons {
  private static final Why VALUE = new Why("value", null);

  /**
   * The {@code _reason}, and the way to compare under which the cells would be the same, if any.
   */
  public record Why(String reason, @Nullable How cure) {}

  private final LooseHash loose = new LooseHash();

  /** Each form is one field of {@link CellForms}. */
  public Why between(ComparedColumn column, Row left, Row right) {
    if (CellForms.isNull(left) || CellForms.isNull(right)) {
      return new Why(CellForms.isNull(left) ? "left_null" : "right_null", null);
    }
    if (CellForms.isUnreadable(left) || CellForms.isUnreadable(right)) {
      return new Why(Reason.UNREADABLE.toString(), null);
    }
    Difference near =
        column.left().isText() && !areOtherNumbers(left, right) && loose.of(left) == loose.of(right)
            ? Difference.between(Spellings.of(left).get(0), Spellings.of(right).get(0))
            : null;
    return near == null ? VALUE : new Why(near.reason().toString(), near.cure());
  }

  /** The commonest difference, which so needs no string. */
  private static boolean areOtherNumbers(Row left, Row right) {
    int leftEnd = Shapes.endOfPlainDecimal(left.bytes(), left.start(), left.end() - 1);
    int rightEnd = Shapes.endOfPlainDecimal(right.bytes(), right.start(), right.end() - 1);
    return leftEnd > left.start()
        && rightEnd > right.start()
        && !Arrays.equals(
            left.bytes(), left.start(), leftEnd, right.bytes(), right.start(), rightEnd);
  }
}
