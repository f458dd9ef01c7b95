package tagjoin.data.row;

/**
 * What a job's rows may hold that an output would not give back as it is.
 *
 * @param emptyStrings {@link Fields#EMPTY}, as rows from Parquet may
 * @param ownSpellings typed values as people write them, such as "007" for 7
 */
public record RowTraits(boolean emptyStrings, boolean ownSpellings) {
  public static final RowTraits ANY = new RowTraits(true, true);
}
