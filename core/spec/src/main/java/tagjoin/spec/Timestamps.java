package tagjoin.spec;

import tagjoin.common.message.EnumNames;

/** The output's {@code timestamps}: a way to store them other than each in its own type. */
public enum Timestamps {
  /** Parquet's legacy timestamp type, which is the only one that Hive 3 reads. */
  INT96;

  @Override
  public String toString() {
    return EnumNames.of(this);
  }
}
