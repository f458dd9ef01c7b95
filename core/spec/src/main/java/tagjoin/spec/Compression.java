package tagjoin.spec;

import tagjoin.common.message.EnumNames;

/** How a file is compressed. Snappy is for Parquet alone, and bzip2 for CSV alone. */
public enum Compression {
  NONE,
  GZIP,
  BZIP2,
  ZSTD,
  SNAPPY;

  @Override
  public String toString() {
    return EnumNames.of(this);
  }
}
