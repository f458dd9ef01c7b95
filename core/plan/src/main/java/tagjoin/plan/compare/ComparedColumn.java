package tagjoin.plan.compare;

import java.util.List;
import tagjoin.data.key.How;
import tagjoin.data.key.KeyPart;
import tagjoin.data.type.Column;
import tagjoin.data.type.ComparisonRule;
import tagjoin.spec.Compare;
import tagjoin.spec.Side;

/**
 * A left column and the right column that it is compared with.
 *
 * @param name the left column's name
 * @param entry as the job has it, or as it would list a column that {@code all} found
 * @param listed whether the job has it
 */
public record ComparedColumn(
    String name, KeyPart left, KeyPart right, Compare.Entry entry, boolean listed) {
  public KeyPart part(Side side) {
    return side.pick(left, right);
  }

  public boolean isNumber() {
    ComparisonRule byValue = left.byValue();
    return byValue != null
        && byValue != ComparisonRule.MOMENTS
        && byValue != ComparisonRule.BOOLEANS;
  }

  /**
   * Whether cells that are the same nearly always have the same bytes, provided that they keep no
   * text of their own. The exception is a double's -0.0, which is the same as 0.0.
   */
  public boolean hasOneSpelling(List<Column> leftColumns, List<Column> rightColumns) {
    boolean byItsType = left.byValue() != null && !left.type().isText();
    return isReadAlike()
        && leftColumns.get(left.column()).type().equals(rightColumns.get(right.column()).type())
        && left.prefix() == null
        && (byItsType || left.how().equals(How.EXACT));
  }

  /** Whether the same bytes mean the same on both sides. */
  boolean isReadAlike() {
    return left.at(0).equals(right.at(0));
  }
}
