package tagjoin.data.row;

/**
 * Says which values a job's rows may have that an output format would change. Validation needs it
 * to predict what it will read back.
 *
 * @param emptyStrings whether they may have {@link Fields#EMPTY}, as rows from Parquet may
 * @param binary whether they may have a {@code BinaryCell}, which CSV gives back as text
 * @param ownSpellings whether a typed value may have a text of its own, such as "007" for 7
 * @param otherTypes whether the output has a value in another type than its table does
 */
public record RowTraits(
    boolean emptyStrings, boolean binary, boolean ownSpellings, boolean otherTypes) {
  public static final RowTraits ANY = new RowTraits(true, true, true, true);

  public RowTraits withOtherTypes(boolean other) {
    return new RowTraits(emptyStrings, binary, ownSpellings, other);
  }
}
