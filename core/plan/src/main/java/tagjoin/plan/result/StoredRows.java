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

  /** Returns an upper bound on the rows' size with full headers, as in a shuffle or a sort. */
  public long unpackedBytes() {
    return bytes() + count * Block.SAVED_BY_PACKING;
  }

  /** Returns the ratio of {@link #unpackedBytes} to the stored size. */
  public double growthUnpacked() {
    return count == 0 ? 1 : (double) unpackedBytes() / bytes();
  }
}
