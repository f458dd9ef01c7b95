package tagjoin.spec;

import tagjoin.common.message.Spelling;

/** The {@code nulls} of a key or of {@code unique}: whether one null is the same as another. */
public enum KeyNulls {
  EQUAL,
  DISTINCT;

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
