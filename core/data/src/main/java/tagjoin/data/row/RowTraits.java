package tagjoin.data.row;

/**
 * Says what a job's rows are like, as far as validation needs that to hash them.
 *
 * @param emptyStrings whether they may have {@link Fields#EMPTY}, as rows from Parquet may
 * @param binary whether they may have a {@code BinaryCell}, which CSV gives back as text
 * @param ownSpellings whether a typed value may have a text of its own, such as "007" for 7
 * @param inPlace whether ingest left some rows of the {@code from} table in their files
 */
public record RowTraits(
    boolean emptyStrings, boolean binary, boolean ownSpellings, boolean inPlace) {
  /** For rows in blocks, of which nothing more is known. */
  public static final RowTraits ANY = new RowTraits(true, true, true, false);
}
