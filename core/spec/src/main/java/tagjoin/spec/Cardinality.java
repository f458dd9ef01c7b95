package tagjoin.spec;

import tagjoin.common.message.EnumNames;

/** How often a key may appear on the left and on the right. */
public enum Cardinality {
  ONE_TO_ONE,
  MANY_TO_ONE,
  ONE_TO_MANY,
  MANY_TO_MANY;

  public boolean allowsRepeats(Side side) {
    return this == MANY_TO_MANY || this == side.pick(MANY_TO_ONE, ONE_TO_MANY);
  }

  @Override
  public String toString() {
    return EnumNames.of(this);
  }
}
