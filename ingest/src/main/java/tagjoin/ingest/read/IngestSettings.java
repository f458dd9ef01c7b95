package tagjoin.ingest.read;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.core.row.Projection;
import tagjoin.core.type.Column;
import tagjoin.ingest.form.CsvLayout;

/**
 * What every ingest task knows. Chunks point into these lists, so ten thousand files repeat
 * nothing.
 */
public record IngestSettings(List<Source> sources, List<Shape> shapes) {
  /** The rules for one table's rows, or for several tables that read the same files alike. */
  public record Source(
      List<Column> columns, List<String> nulls, List<String> skipRows, int maxRecordBytes) {}

  /**
   * How to get a table's row from a file's record.
   *
   * @param csv null for Parquet
   * @param fields for each of the table's columns, the field that holds it
   */
  public record Shape(@Nullable CsvLayout csv, List<Integer> fields) {
    /** Only Parquet, and a receipt of its rows, tell an empty string from null. */
    public boolean hasEmptyStrings() {
      return csv == null || csv.receipt() != null;
    }

    Projection projection() {
      return new Projection(
          fields.stream().mapToInt(Integer::intValue).toArray(),
          csv == null ? fields.size() : csv.recordWidth());
    }
  }
}
