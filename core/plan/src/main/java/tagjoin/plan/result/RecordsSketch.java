package tagjoin.plan.result;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.MinHash;

/**
 * MinHash sketches of a file's records, which estimate how many records two files share.
 *
 * @param whole of whole records; null for Parquet with columns that were not read
 * @param used of the used columns alone, for comparing with such Parquet. It is null if those are
 *     all the columns, or if their values repeat so much that unrelated files would look alike
 * @param unread the bounds of the Parquet columns that were not read
 */
public record RecordsSketch(@Nullable MinHash whole, @Nullable MinHash used, List<Bounds> unread) {
  /** Hashes of a column's name, and of its least and its greatest value in the file. */
  public record Bounds(int column, int least, int greatest) {
    /**
     * Whether both bounds differ. A corrected file seldom changes both, while another day's file
     * does, in its dates or its ids.
     */
    public boolean areApartFrom(Bounds other) {
      return column == other.column && least != other.least && greatest != other.greatest;
    }
  }
}
