package tagjoin.data.type;

import java.util.List;

/** A column of a table or of a result. */
public record Column(String name, ColumnType type) {
  public static Column string(String name) {
    return new Column(name, ColumnType.STRING);
  }

  public static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
