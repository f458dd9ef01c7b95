package tagjoin.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/**
 * DuckDB's left join, CSV to CSV. Arguments: IN OUT, then "count" to count the unmatched rows too.
 * A left with the column "sent" is first cut down to each employee's latest row, and one with
 * "paid_at" is joined as of that.
 */
public final class DuckDbPeer {
  private static final String AS_OF =
      " asof left join r on l.deptno = r.deptno and paid_at::timestamp >= since";
  private static final String COUNTS =
      "select count(*) filter (r.deptno is null), count(*) filter (l.one is null) from (select"
          + " deptno, true one from l) l full join r on l.deptno = r.deptno";
  private static final String AS_OF_COUNTS =
      "select count(*) filter (r.deptno is null), (select count(*) from r) - count(distinct"
          + " r.rowid) from l"
          + AS_OF;

  private DuckDbPeer() {}

  public static void main(String[] args) throws IOException, SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("preserve_insertion_order", "false");
    settings.setProperty("temp_directory", args[1] + ".tmp");
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:", settings);
        Statement sql = db.createStatement()) {
      String left = read(args[0], "left");
      String header;
      try (BufferedReader lines = Files.newBufferedReader(Path.of(args[0], "left.csv"))) {
        header = lines.readLine();
      }
      boolean asOf = header.endsWith("paid_at");
      sql.execute(
          header.endsWith("sent")
              ? "create table l as "
                  + left
                  + " qualify row_number() over (partition by empno order by sent::bigint desc) = 1"
              : "create view l as " + left);
      sql.execute(
          "create table r as "
              + (asOf ? "select *, valid_from::timestamp since " : "")
              + read(args[0], "right"));
      sql.execute(
          "copy (select l.*, dname, loc"
              + (asOf
                  ? ", valid_from from l" + AS_OF
                  : " from l left join r on l.deptno = r.deptno")
              + ") to '"
              + args[1]
              + "' (format csv, header false, per_thread_output true)");
      if (args.length > 2) {
        try (ResultSet counts = sql.executeQuery(asOf ? AS_OF_COUNTS : COUNTS)) {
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
