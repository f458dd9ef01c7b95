package tagjoin.core.job;

/** How two keys are compared. It never changes a value in the output. */
public enum How {
  /** Case counts; spaces around the key and Unicode composition do not. */
  TEXT,
  EXACT,
  IGNORE_CASE,
  NUMBER,
  DATE;

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
