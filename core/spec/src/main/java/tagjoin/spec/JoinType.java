package tagjoin.spec;

import tagjoin.common.message.EnumNames;

/** What a join writes. Every strategy obeys these flags and has no rules of its own. */
public enum JoinType {
  INNER(true, false, false),
  LEFT(true, true, false),
  RIGHT(true, false, true),
  FULL(true, true, true),
  SEMI(false, false, false),
  ANTI(false, true, false);

  private final boolean pairs;
  private final boolean keepsLeft;
  private final boolean keepsRight;

  JoinType(boolean pairs, boolean keepsLeft, boolean keepsRight) {
    this.pairs = pairs;
    this.keepsLeft = keepsLeft;
    this.keepsRight = keepsRight;
  }

  /** Whether each matching pair is a row. If not, the output has the left's columns only. */
  public boolean writesPairs() {
    return pairs;
  }

  /** Whether a matched left row is written once, however many matches it has. */
  public boolean writesMatchedLeftOnce() {
    return this == SEMI;
  }

  public boolean keepsUnmatched(Side side) {
    return side == Side.LEFT ? keepsLeft : keepsRight;
  }

  @Override
  public String toString() {
    return EnumNames.of(this);
  }
}
