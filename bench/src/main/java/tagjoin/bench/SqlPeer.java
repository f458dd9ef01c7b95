package tagjoin.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** Runs each argument in DuckDB, and prints the first value of each query. */
public final class SqlPeer {
  private SqlPeer() {}

  /** DuckDB in memory, which fetches nothing and may give rows in any order. */
  static Connection connect() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("preserve_insertion_order", "false");
    return DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  public static void main(String[] statements) throws SQLException {
    try (Connection db = connect();
        Statement sql = db.createStatement()) {
      for (String statement : statements) {
        if (sql.execute(statement)) {
          try (ResultSet rows = sql.getResultSet()) {
            System.out.println(rows.next() ? rows.getString(1) : "");
          }
        }
      }
    }
  }
}
