package tagjoin.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a table declares about its CSV files. A setting that is null is sniffed from each file's
 * first records.
 *
 * @param quote one character, or empty if quotes are plain text
 * @param escape one character, or "mysql"
 * @param skipRows a row whose first value is one of these, such as "Total", is skipped
 * @param firstRowIsData true under "skip_rows: []", and otherwise null
 */
public record CsvSettings(
    @Nullable String delimiter,
    String quote,
    @Nullable String escape,
    @Nullable String encoding,
    @Nullable Integer skipLines,
    List<String> skipRows,
    int maxRecordBytes,
    int maxColumns,
    @Nullable Boolean firstRowIsData) {
  public static final int MAX_RECORD_BYTES = 16 << 20;
  public static final int MAX_COLUMNS = 10_000;
  public static final String SPARK_ESCAPE = "\\";
  public static final String MYSQL_ESCAPE = "mysql";

  public CsvSettings {
    skipRows = List.copyOf(skipRows);
  }
}
