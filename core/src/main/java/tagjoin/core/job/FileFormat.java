package tagjoin.core.job;

/** The {@code format} of the output. */
public enum FileFormat {
  CSV,
  PARQUET;

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
