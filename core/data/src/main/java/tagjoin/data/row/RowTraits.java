package tagjoin.data.row;

/**
 * Says which values a job's rows may have that an output format would change. Validation needs it
 * to predict what it will read back.
 *
 * @param emptyStrings whether they may have {@link Fields#EMPTY}, as rows from Parquet may
 * @param ownSpellings whether typed values may be as people write them, such as "007" for 7
 */
public record RowTraits(boolean emptyStrings, boolean ownSpellings) {
  public static final RowTraits ANY = new RowTraits(true, true);
}
