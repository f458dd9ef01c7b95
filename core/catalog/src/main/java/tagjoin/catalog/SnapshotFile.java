package tagjoin.catalog;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A data file of a {@link TableSnapshot}, with all that a task needs to know of it. Every job loads
 * this class, so it names none of Iceberg's.
 *
 * @param format Iceberg's name for it: PARQUET, ORC or AVRO
 * @param rows by the table's manifest, with the deleted ones
 * @param constants by field id, the values that the file's partition gives, in Iceberg's JSON
 * @param deletes the files that may delete some of its rows
 */
public record SnapshotFile(
    String location,
    String format,
    long bytes,
    long rows,
    Map<Integer, String> constants,
    List<Deletes> deletes) {

  /**
   * A delete file, or a deletion vector.
   *
   * @param equalityIds the fields by which it names rows; none if it gives their positions
   * @param offset where a deletion vector starts in its file; otherwise null
   * @param length the bytes of a deletion vector; otherwise null
   */
  public record Deletes(
      String location,
      String format,
      long bytes,
      long rows,
      List<Integer> equalityIds,
      @Nullable Long offset,
      @Nullable Long length) {}

  public boolean isParquet() {
    return format.equals("PARQUET");
  }

  /** How many rows its equality deletes have, all of which a task must hold. */
  public long equalityDeletes() {
    return deletes.stream()
        .filter(file -> !file.equalityIds.isEmpty())
        .mapToLong(Deletes::rows)
        .sum();
  }
}
