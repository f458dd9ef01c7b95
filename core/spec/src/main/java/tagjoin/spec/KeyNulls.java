package tagjoin.spec;

import tagjoin.common.message.EnumNames;

/** The {@code nulls} of a key or of {@code unique}: whether one null is the same as another. */
public enum KeyNulls {
  EQUAL,
  DISTINCT;

  @Override
  public String toString() {
    return EnumNames.of(this);
  }
}
