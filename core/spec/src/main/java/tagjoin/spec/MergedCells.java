package tagjoin.spec;

import tagjoin.common.message.EnumNames;

/** A workbook's {@code merged_cells}: the value of the cells that a merged cell covers. */
public enum MergedCells {
  /** The merged cell's value. */
  FILL,
  /** Null. */
  EMPTY;

  @Override
  public String toString() {
    return EnumNames.of(this);
  }
}
