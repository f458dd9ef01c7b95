package tagjoin.plan.column;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.key.How;
import tagjoin.data.key.KeyPart;
import tagjoin.data.text.DatePattern;
import tagjoin.data.text.Notation;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ComparisonRule;
import tagjoin.spec.KeyNulls;
import tagjoin.spec.KeySpec;

/** A join's {@code on}, or entries that are written like it, as positions on both sides. */
public record KeyColumns(List<KeyPart> left, List<KeyPart> right) {
  public static KeyColumns resolve(List<KeySpec> entries, Scope leftScope, Scope rightScope) {
    List<KeyPart> left = new ArrayList<>();
    List<KeyPart> right = new ArrayList<>();
    for (KeySpec key : entries) {
      int l = leftScope.find(key.left().name(), key.place());
      // "on: [orders.id]" names the left by its table, and means the same column on the right.
      boolean oneName =
          key.left().name().equals(key.right().name())
              && rightScope.candidates(key.right().name()).isEmpty();
      int r =
          rightScope.find(
              oneName ? leftScope.scopedColumns().get(l).source() : key.right().name(),
              key.place());
      ColumnType leftType = leftScope.usableColumn(l, key.place()).type();
      ColumnType rightType = rightScope.usableColumn(r, key.place()).type();
      if ((key.left().prefix() != null && !leftType.isText())
          || (key.right().prefix() != null && !rightType.isText())) {
        throw TagjoinException.wrongJob(
            "%s: This key has a prefix, which needs a text column, but its column has another type."
                + " Remove the prefix or the column's type.",
            key.place());
      }
      left.add(
          part(l, key.how(), key.left().notation(), leftType, rightType)
              .withPrefix(key.left().prefix())
              .withNullsEqual(key.nulls() == KeyNulls.EQUAL));
      right.add(
          part(r, key.how(), key.right().notation(), rightType, leftType)
              .withPrefix(key.right().prefix())
              .withNullsEqual(key.nulls() == KeyNulls.EQUAL));
    }
    return new KeyColumns(left, right);
  }

  /**
   * Resolves one side of a key. A typed column compares by value, unless the job says how to read
   * its text.
   */
  public static KeyPart part(
      int column, @Nullable How how, Notation declared, ColumnType own, ColumnType other) {
    // An earlier join has rewritten such a column, so its table's notation no longer applies.
    Notation notation =
        !own.isMerged() ? declared : declared.pattern() == null ? Notation.PLAIN : DatePattern.ISO;
    ColumnType type = notation.equals(Notation.PLAIN) ? own : ColumnType.STRING;
    if (how == null) {
      return new KeyPart(
          column, How.TEXT, notation, own.against(other), ComparisonRule.between(own, other));
    }
    if (how.isNumber()) {
      return new KeyPart(
          column,
          how,
          notation,
          type.isNumber() ? type : ColumnType.STRING,
          ComparisonRule.ofNumbers(own, other));
    }
    return how.isDate() && type.isMoment()
        ? new KeyPart(column, how, notation, type, ComparisonRule.MOMENTS)
        : KeyPart.ofText(column, how, notation);
  }
}
