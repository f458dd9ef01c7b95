package tagjoin.spec;

import tagjoin.common.message.Spelling;

/** How a file is compressed. Snappy is for Parquet alone, and bzip2 for CSV alone. */
public enum Compression {
  NONE,
  GZIP,
  BZIP2,
  ZSTD,
  SNAPPY;

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
