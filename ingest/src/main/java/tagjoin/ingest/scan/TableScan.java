package tagjoin.ingest.scan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.common.json.Json;
import tagjoin.common.json.NotFingerprinted;
import tagjoin.data.row.Projection;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.ingest.amount.AmountColumn;
import tagjoin.plan.asof.TimeColumns;
import tagjoin.plan.where.Filter;
import tagjoin.spec.FileFormat;
import tagjoin.spec.TableSettings;

/**
 * Everything that determines a table's rows. Together with the table's {@link FileScan}s it serves
 * as ingest's fingerprint, as the key by which two tables share a scan, and as the tasks' settings.
 * Using one value for all three means that none of them can miss a setting.
 *
 * @param columns those that are read, with the types that they are read as
 * @param otherColumns the names of those that are not
 * @param takesAll whether the job wants any column that the files have, and not only those that it
 *     names
 * @param hashesRecords whether a check compares its files with each other, or with earlier nights
 * @param dated whether its path has a parameter, so that its files may be those of other nights
 * @param binary whether its rows carry typed values as binary cells
 * @param inPlace null unless later stages may read its Parquet files in place
 * @param intervals null unless a row must not end before it starts
 * @param shapes the distinct layouts of its files; even ten thousand files usually share one
 */
public record TableScan(
    TableSettings settings,
    List<Column> columns,
    List<AmountColumn> amounts,
    List<String> otherColumns,
    boolean takesAll,
    boolean hashesRecords,
    boolean dated,
    boolean binary,
    @Nullable InPlace inPlace,
    @Nullable TimeColumns intervals,
    Filter filter,
    List<Shape> shapes) {

  /**
   * Whether a Parquet file's digest covers its values as text, which costs time if the rows are
   * {@link #binary}. Only such a digest can be compared with another night's.
   */
  public boolean digestsText() {
    return !binary || hashesRecords || dated;
  }

  /** The columns of its rows, in which each amount has its own type. */
  public List<Column> rowColumns() {
    return AmountColumn.amongColumns(amounts, columns);
  }

  /** A file is read in place only if one of its row groups takes at most {@code memory} to read. */
  public record InPlace(@NotFingerprinted long memory) {}

  /**
   * How to get the table's columns from some files.
   *
   * @param layoutJson the format's {@link FileSchema#layout}
   * @param fields one for each of the table's columns
   * @param endsInFooter whether they must have the lines of the table's footer
   */
  public record Shape(
      FileFormat format,
      String layoutJson,
      List<Field> fields,
      boolean emptyStrings,
      boolean endsInFooter) {
    public <L> L layout(Class<L> type) {
      return Json.read(layoutJson, type);
    }
  }

  /**
   * Where one column is.
   *
   * @param position among the file's columns, or {@link #ABSENT}, for which the format gives null
   * @param type the one that the format reads it as
   * @param partition the NAME of the folder that gives its value instead, if one does
   */
  public record Field(int position, ColumnType type, @Nullable String partition) {
    public static final int ABSENT = Projection.NULL;

    /** Whether the file has the column's values in this very type. */
    public boolean stores(ColumnType wanted) {
      return partition == null && type.equals(wanted);
    }
  }
}
