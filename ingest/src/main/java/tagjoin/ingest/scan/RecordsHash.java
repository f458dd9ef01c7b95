package tagjoin.ingest.scan;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.row.MinHash;
import tagjoin.data.row.RecordHasher;
import tagjoin.data.row.Row;
import tagjoin.ingest.listing.InputFile;
import tagjoin.plan.result.RecordsDigest;
import tagjoin.plan.result.RecordsSketch;

/**
 * Gathers a file's {@link RecordsDigest} and {@link RecordsSketch}, split by split. Titles, the
 * header, blank lines and the footer are no part of them.
 */
public final class RecordsHash {
  private static final String BY_VALUES = "values";

  private final Sum used = new Sum();
  private final Sum whole = new Sum();
  private @Nullable Unread unread;

  /**
   * What a format can say of the columns that it does not read.
   *
   * @param hashes each keyed by a hash that identifies how it was computed, as in {@link
   *     RecordsDigest#unused}
   */
  public record Unread(Map<Long, Long> hashes, List<RecordsSketch.Bounds> bounds) {}

  /** An order-independent aggregate of records: their count, size, checksum and sketch. */
  private static final class Sum {
    private long hashes;
    private long records;
    private long bytes;
    private final MinHash sketch = new MinHash();

    void add(Row record, @Nullable RecordHasher hasher) {
      records++;
      bytes += record.length();
      if (hasher != null) {
        long hash = hasher.hash(record);
        hashes += hash;
        sketch.add(hash);
      }
    }

    void add(Sum other) {
      hashes += other.hashes;
      records += other.records;
      bytes += other.bytes;
      sketch.add(other.sketch);
    }
  }

  /** Without a hasher, only the size is noted. */
  void addUsedColumns(Row record, @Nullable RecordHasher hasher) {
    used.add(record, hasher);
  }

  void addWholeRecord(Row record, @Nullable RecordHasher hasher) {
    whole.add(record, hasher);
  }

  void setUnread(Unread columns) {
    unread = columns;
  }

  public void add(RecordsHash other) {
    used.add(other.used);
    whole.add(other.whole);
    unread = unread == null ? other.unread : unread;
  }

  /** The size of the values that were read. */
  public long bytes() {
    return Math.max(used.bytes, whole.bytes);
  }

  public RecordsDigest digest() {
    if (whole.records > 0 && used.bytes < InputFile.GUESSABLE_BYTES) {
      // A digest of so little would let a reader of the report guess it.
      return new RecordsDigest(digestOf(whole.hashes), Map.of());
    }
    Map<String, String> unused = new TreeMap<>();
    if (whole.records > 0) {
      unused.put(BY_VALUES, digestOf(whole.hashes));
    }
    if (unread != null) {
      unread.hashes().forEach((method, hash) -> unused.put(digestOf(method), digestOf(hash)));
    }
    return new RecordsDigest(digestOf(used.records), unused);
  }

  /** With the used values mixed in, a reader of the report cannot guess a column's bounds. */
  private String digestOf(long hash) {
    return HexFormat.of().toHexDigits(ByteHash.of(used.hashes, hash));
  }

  public RecordsSketch sketch() {
    if (whole.records == 0 && unread == null) {
      return new RecordsSketch(used.sketch, null, List.of());
    }
    return new RecordsSketch(
        whole.records == 0 ? null : whole.sketch,
        2 * used.sketch.estimatedSize() >= used.records ? used.sketch : null,
        unread == null ? List.of() : unread.bounds());
  }
}
