package tagjoin.plan.result;

import java.util.List;
import java.util.stream.Stream;
import tagjoin.data.row.Block;
import tagjoin.formats.parquet.ParquetRange;
import tagjoin.storage.StoredFile;

/**
 * Some rows, and where they are.
 *
 * @param files those in the work folder
 * @param inPlace the rows that ingest left in their input files; see {@code Plan#readsInPlace}
 */
public record StoredRows(long count, List<StoredFile> files, List<ParquetRange> inPlace) {
  public static final StoredRows NONE = new StoredRows(0, List.of());

  public StoredRows(long count, List<StoredFile> files) {
    this(count, files, List.of());
  }

  public static StoredRows leftInPlace(List<ParquetRange> ranges) {
    return new StoredRows(ranges.stream().mapToLong(ParquetRange::count).sum(), List.of(), ranges);
  }

  public StoredRows plus(StoredRows more) {
    return new StoredRows(
        count + more.count,
        Stream.concat(files.stream(), more.files.stream()).toList(),
        Stream.concat(inPlace.stream(), more.inPlace.stream()).toList());
  }

  /** The same files, with some of their rows left out of the count. */
  StoredRows notCounting(long rows) {
    return new StoredRows(count - rows, files, inPlace);
  }

  public long bytes() {
    return StoredFile.totalBytes(files) + inPlace.stream().mapToLong(ParquetRange::bytes).sum();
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
