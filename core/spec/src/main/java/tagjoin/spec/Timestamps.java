package tagjoin.spec;

import tagjoin.common.message.EnumNames;
import tagjoin.data.type.ColumnType;

/** The output's {@code timestamps}: a way to store them other than each in its own type. */
public enum Timestamps {
  /** Parquet's legacy timestamp type, which is the only one that Hive 3 reads. */
  INT96,
  /**
   * In microseconds, as an Iceberg table has them. So are times of day. A job file cannot ask for
   * this.
   */
  MICROS;

  /** The type that a column is stored as. */
  ColumnType of(ColumnType type) {
    return this == INT96 ? type.asInt96() : type.inMicros();
  }

  @Override
  public String toString() {
    return EnumNames.of(this);
  }
}
