package tagjoin.plan.column;

import java.util.List;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Digits;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;

/**
 * Makes a table's {@code _file} and {@code _line} for {@code select}. Ingest cannot store them,
 * since it knows a row's line only once all splits are counted. So the join that first reads a
 * table appends them to each row that it projects, and from there they are columns like any other.
 */
public final class PlaceColumns {
  public static final List<Column> COLUMNS =
      List.of(
          Column.string("_file"), new Column("_line", ColumnType.parse("integer").orElseThrow()));

  private final Origins origins;
  private final List<Row> fileNames;
  private final Bytes fields = new Bytes();
  private final Row placed = new Row();

  public PlaceColumns(Origins origins) {
    this.origins = origins;
    this.fileNames = origins.files().stream().map(name -> Row.of(List.of(name))).toList();
  }

  /** The row with both columns at its end, which is valid until the next call. */
  public Row appendTo(Row row) {
    fields.release();
    row.copyTo(fields);
    fileNames.get(origins.fileOf(row.origin())).copyTo(fields);
    Digits.add(origins.lineOf(row.origin()), 1, fields);
    fields.add(Fields.END);
    return placed.view(fields, row.origin());
  }
}
