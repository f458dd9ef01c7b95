package tagjoin.core.job;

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
