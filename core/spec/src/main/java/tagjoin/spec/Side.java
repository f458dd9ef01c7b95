package tagjoin.spec;

import java.util.List;
import tagjoin.common.message.EnumNames;

/**
 * A side of a join. The right comes first, because a reducer buffers the right rows and then
 * streams the left ones.
 */
public enum Side {
  RIGHT,
  LEFT;

  /** Both sides in the order that messages use: left, then right. */
  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  public static final List<Side> BOTH = List.of(LEFT, RIGHT);

  public Side other() {
    return this == LEFT ? RIGHT : LEFT;
  }

  public <T> T pick(T left, T right) {
    return this == LEFT ? left : right;
  }

  @Override
  public String toString() {
    return EnumNames.of(this);
  }
}
