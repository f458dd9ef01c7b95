package tagjoin.spec;

import tagjoin.common.message.EnumNames;

/** A workbook's {@code merged_cells}: what the cells under a merged one hold. */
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
