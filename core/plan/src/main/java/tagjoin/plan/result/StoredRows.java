package tagjoin.plan.result;

import java.util.List;
import tagjoin.data.row.Block;
import tagjoin.storage.StoredFile;

/** Some rows, and the files that hold them. */
public record StoredRows(long count, List<StoredFile> files) {
  public static final StoredRows NONE = new StoredRows(0, List.of());

  public long bytes() {
    return StoredFile.totalBytes(files);
  }

  /** The most that they take with whole headers, as in a shuffle or a sort. */
  public long unpackedBytes() {
    return bytes() + count * Block.SAVED_BY_PACKING;
  }

  /** How many times their stored size that is. */
  public double growthUnpacked() {
    return count == 0 ? 1 : (double) unpackedBytes() / bytes();
  }
}
