package tagjoin.cli;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** SQLite in memory. */
final class Sqlite implements AutoCloseable {
  private final Connection sql = DriverManager.getConnection("jdbc:sqlite::memory:");

  Sqlite() throws SQLException {}

  void execute(String statement) throws SQLException {
    sql.createStatement().execute(statement);
  }

  /**
   * As {@link Desk#put} takes it. In the columns that end in "k" or a digit, which are keys,
   * nothing stands for null.
   */
  void table(String name, List<String> header, List<List<String>> rows) throws SQLException {
    execute("create table " + name + " (" + String.join(", ", header) + ")");
    PreparedStatement insert =
        sql.prepareStatement(
            header.stream()
                .map(column -> column.matches(".*[k\\d]") ? "nullif(?, '')" : "?")
                .collect(joining(", ", "insert into " + name + " values (", ")")));
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        insert.setString(i + 1, row.get(i));
      }
      insert.execute();
    }
  }

  /** As {@link Desk#lines} gives them. */
  List<String> query(String select) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (ResultSet result = sql.createStatement().executeQuery(select)) {
      while (result.next()) {
        StringJoiner row = new StringJoiner(",");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(Objects.requireNonNullElse(result.getString(i), ""));
        }
        rows.add(row.toString());
      }
    }
    Collections.sort(rows);
    return rows;
  }

  @Override
  public void close() throws SQLException {
    sql.close();
  }
}
