package tagjoin.data.key;

import org.jspecify.annotations.Nullable;
import tagjoin.data.text.Notation;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ComparisonRule;

/**
 * One column of one side's key.
 *
 * @param type what the column's values are read as: a string, unless {@code byValue} needs more
 * @param byValue null if {@code how} alone says which values are equal
 * @param prefix what is removed from the start of a value that has it
 * @param nullsEqual whether null is a value like any other, and so matches null
 */
public record KeyPart(
    int column,
    How how,
    Notation notation,
    ColumnType type,
    @Nullable ComparisonRule byValue,
    @Nullable String prefix,
    boolean nullsEqual) {
  public KeyPart(
      int column, How how, Notation notation, ColumnType type, @Nullable ComparisonRule byValue) {
    this(column, how, notation, type, byValue, null, false);
  }

  public static KeyPart ofText(int column, How how, Notation notation) {
    return new KeyPart(column, how, notation, ColumnType.STRING, null);
  }

  /** A key column that is compared with itself, or with values from the job file. */
  public static KeyPart of(int column, ColumnType type) {
    return new KeyPart(column, How.TEXT, Notation.PLAIN, type, ComparisonRule.between(type, type));
  }

  public KeyPart withPrefix(@Nullable String other) {
    return new KeyPart(column, how, notation, type, byValue, other, nullsEqual);
  }

  public KeyPart withNullsEqual(boolean equal) {
    return new KeyPart(column, how, notation, type, byValue, prefix, equal);
  }

  /** Whether its values are compared as text, and not as numbers, dates or the like. */
  public boolean isText() {
    return byValue == null && !how.isNumber() && !how.isDate();
  }

  public KeyPart at(int other) {
    return new KeyPart(other, how, notation, type, byValue, prefix, nullsEqual);
  }
}
