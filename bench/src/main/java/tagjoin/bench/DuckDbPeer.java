package tagjoin.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/**
 * DuckDB's left join, CSV to CSV. Arguments: IN OUT, then "count" to count the unmatched rows too.
 */
public final class DuckDbPeer {
  private DuckDbPeer() {}

  public static void main(String[] args) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("preserve_insertion_order", "false");
    settings.setProperty("temp_directory", args[1] + ".tmp");
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:", settings);
        Statement sql = db.createStatement()) {
      sql.execute("create view l as " + read(args[0], "left"));
      sql.execute("create table r as " + read(args[0], "right"));
      sql.execute(
          "copy (select l.*, dname, loc from l left join r on l.deptno = r.deptno) to '"
              + args[1]
              + "' (format csv, header false, per_thread_output true)");
      if (args.length > 2) {
        try (ResultSet counts =
            sql.executeQuery(
                "select count(*) filter (r.deptno is null), count(*) filter (l.one is null) from"
                    + " (select deptno, true one from l) l full join r on l.deptno = r.deptno")) {
          counts.next();
          System.out.println(counts.getLong(1) + " " + counts.getLong(2));
        }
      }
    }
  }

  private static String read(String folder, String table) {
    return "from read_csv('"
        + folder
        + "/"
        + table
        + ".csv', header=true, all_varchar=true, delim=',', quote='\"', escape='\"')";
  }
}
