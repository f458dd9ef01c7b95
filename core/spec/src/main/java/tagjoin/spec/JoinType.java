package tagjoin.spec;

import tagjoin.common.message.EnumNames;

/** What a join writes. Every strategy asks these methods, and has no rules of its own. */
public enum JoinType {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  SEMI,
  ANTI;

  /** Whether each matching pair is a row. If not, the output has the left's columns only. */
  public boolean writesPairs() {
    return this != SEMI && this != ANTI;
  }

  /** Whether a matched left row is written once, however many matches it has. */
  public boolean writesMatchedLeftOnce() {
    return this == SEMI;
  }

  public boolean keepsUnmatched(Side side) {
    return this == FULL || (side == Side.LEFT ? this == LEFT || this == ANTI : this == RIGHT);
  }

  @Override
  public String toString() {
    return EnumNames.of(this);
  }
}
