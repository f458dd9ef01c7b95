package tagjoin.core.key;

import org.jspecify.annotations.Nullable;
import tagjoin.core.job.How;
import tagjoin.core.text.Notation;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.Comparison;

/**
 * One column of one side's key.
 *
 * @param type what the column's values are read as: a string, unless {@code byValue} needs more
 * @param byValue null if {@code how} alone says which values are equal
 */
public record KeyPart(
    int column, How how, Notation notation, ColumnType type, @Nullable Comparison byValue) {
  public static KeyPart ofText(int column, How how, Notation notation) {
    return new KeyPart(column, how, notation, ColumnType.STRING, null);
  }

  /** Whether its values are compared as text, and not as numbers, dates or the like. */
  public boolean isText() {
    return byValue == null && how != How.NUMBER && how != How.DATE;
  }
}
