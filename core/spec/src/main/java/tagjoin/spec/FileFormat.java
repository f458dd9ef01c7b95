package tagjoin.spec;

import tagjoin.common.message.Spelling;

/** The {@code format} of the output. */
public enum FileFormat {
  CSV,
  PARQUET;

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
