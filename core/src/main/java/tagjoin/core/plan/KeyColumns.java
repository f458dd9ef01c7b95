package tagjoin.core.plan;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import tagjoin.core.job.How;
import tagjoin.core.job.JoinSpec;
import tagjoin.core.job.KeySpec;
import tagjoin.core.key.KeyPart;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.ColumnType.Kind;

/** A join's {@code on}, as positions on both sides. */
record KeyColumns(List<KeyPart> left, List<KeyPart> right) {
  static KeyColumns resolve(JoinSpec join, Scope leftScope, Scope rightScope) {
    List<KeyPart> left = new ArrayList<>();
    List<KeyPart> right = new ArrayList<>();
    for (KeySpec key : join.on()) {
      int l = leftScope.find(key.left().name(), key.place());
      // "on: [orders.id]" names the left by its table, and means the same column on the right.
      boolean oneName =
          key.left().name().equals(key.right().name())
              && rightScope.candidates(key.right().name()).isEmpty();
      int r =
          rightScope.find(
              oneName ? leftScope.slots().get(l).source() : key.right().name(), key.place());
      ColumnType leftType =
          SelectedColumns.usable(leftScope.slots().get(l), key.place()).column().type();
      ColumnType rightType =
          SelectedColumns.usable(rightScope.slots().get(r), key.place()).column().type();
      How how = key.how() != null ? key.how() : defaultFor(leftType, rightType);
      boolean byType =
          key.how() == null
              && how == How.TEXT
              && !leftType.isText()
              && !rightType.isText()
              && (leftType.kind() == rightType.kind()
                  || (isTimestamp(leftType) && isTimestamp(rightType)));
      // INT96 holds every timestamp's range and digits.
      ColumnType common =
          !byType
              ? null
              : isTimestamp(leftType) ? ColumnType.of(Kind.INT96) : wider(leftType, rightType);
      left.add(new KeyPart(l, how, key.left().notation(), common));
      right.add(new KeyPart(r, how, key.right().notation(), common));
    }
    return new KeyColumns(left, right);
  }

  /** Typed columns compare as SQL compares them, so the integer 5 equals the decimal 5.00. */
  private static How defaultFor(ColumnType left, ColumnType right) {
    if (left.isNumber() && right.isNumber()) {
      return How.NUMBER;
    }
    return left.kind() == Kind.DATE && right.kind() == Kind.DATE ? How.DATE : How.TEXT;
  }

  private static boolean isTimestamp(ColumnType type) {
    return EnumSet.of(Kind.TIMESTAMP, Kind.UTC_TIMESTAMP, Kind.INT96).contains(type.kind());
  }

  private static ColumnType wider(ColumnType left, ColumnType right) {
    return left.scale() >= right.scale() ? left : right;
  }
}
