package tagjoin.spec;

import tagjoin.common.message.EnumNames;

/**
 * A join's {@code strategy}: the algorithm that brings matching rows together. It never changes the
 * result.
 */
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
