package tagjoin.spec;

import tagjoin.common.message.EnumNames;

/** How rows meet. It never changes the result. */
public enum Strategy {
  AUTO,
  REPARTITION,
  BUCKETED,
  BROADCAST;

  @Override
  public String toString() {
    return EnumNames.of(this);
  }
}
