package tagjoin.bench;

import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * DuckDB's left join, CSV to CSV. Arguments: IN OUT, then "count" to count the unmatched rows too.
 * A left with the column "sent" is first cut down to each employee's latest row, and one with
 * "paid_at" is joined as of that. Two tables with the same columns are snapshots, and it writes
 * what changed.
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
    try (Connection db = SqlPeer.connect();
        Statement sql = db.createStatement()) {
      String left = read(args[0], "left");
      String header = header(args[0], "left");
      if (header.equals(header(args[0], "right"))) {
        sql.execute(changes(left, read(args[0], "right"), List.of(header.split(",", -1)), args[1]));
        return;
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

  /** The first column is the key. Only the rows that differ are kept, and then taken apart. */
  private static String changes(String left, String right, List<String> columns, String out) {
    List<String> cells = columns.subList(1, columns.size());
    BinaryOperator<String> forEachCell =
        (template, between) ->
            cells.stream().map(name -> template.replace("#", name)).collect(joining(between));
    String query =
        "with d as materialized (select l.KEY l_key, r.KEY r_key, "
            + forEachCell.apply("l.# l_#, r.# r_#", ", ")
            + " from ("
            + left
            + ") l full join ("
            + right
            + ") r on l.KEY = r.KEY where l.KEY is null or r.KEY is null or "
            + forEachCell.apply("l.# is distinct from r.#", " or ")
            + ") select 'removed' _change, l_key KEY, null _column, null _old, null _new from d"
            + " where r_key is null union all select 'added', r_key, null, null, null from d where"
            + " l_key is null union all "
            + forEachCell.apply(
                "select 'changed', l_key, '#', l_#, r_# from d where l_key = r_key and l_# is"
                    + " distinct from r_#",
                " union all ");
    return "copy (" + query.replace("KEY", '"' + columns.get(0) + '"') + ") to '" + out + ".csv'";
  }

  private static String header(String folder, String table) throws IOException {
    try (BufferedReader lines = Files.newBufferedReader(Path.of(folder, table + ".csv"))) {
      return lines.readLine();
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
