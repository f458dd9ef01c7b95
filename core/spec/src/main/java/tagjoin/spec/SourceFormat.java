package tagjoin.spec;

import tagjoin.common.message.Spelling;

/** The {@code format} of a table. */
public enum SourceFormat {
  CSV,
  PARQUET,
  JSONL,
  XLSX;

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
