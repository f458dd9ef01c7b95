package tagjoin.plan.compare;

import java.util.Locale;
import tagjoin.spec.Side;

/** What {@code _status} says of a row of the result. */
public enum PairStatus {
  SAME,
  TOLERATED,
  DIFFERENT,
  /** The pair is one of several in a match, which {@code compare} leaves out. */
  NOT_COMPARED,
  LEFT_ONLY,
  RIGHT_ONLY;

  public static PairStatus alone(Side side) {
    return side.pick(LEFT_ONLY, RIGHT_ONLY);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
