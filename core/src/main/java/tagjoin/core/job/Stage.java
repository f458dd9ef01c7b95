package tagjoin.core.job;

/** The stages of a run, in order. */
public enum Stage {
  INGEST,
  JOIN,
  VALIDATE,
  PUBLISH;

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
