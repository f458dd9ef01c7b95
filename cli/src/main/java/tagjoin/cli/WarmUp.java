package tagjoin.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import tagjoin.cli.terminal.Terminal;

/**
 * Runs the usual commands on a tiny table, so that the launcher can archive the classes that they
 * load. Its argument is a folder to work in.
 */
public final class WarmUp {
  private static final String TABLE =
      "key,day,price,note\n1,2026-01-31,1.5,\"a, b\"\n2,,2,\n,2026-02-01,,c\n";
  private static final String JOB =
      """
      tables:
        a: {path: table.csv, types: {key: integer, day: date, price: "decimal(9,2)"}}
        b: {path: table.csv, types: {key: integer}}
        c: {path: table.csv, types: {key: integer}}
      from: a
      joins: [{table: b, type: left, on: [key]}, {table: c, type: left, on: [key]}]
      output: {path: joined, format: parquet, select: [a.*]}
      """;

  private static final String BY_RULES =
      """
      tables:
        a: {path: table.csv, types: {day: date, price: "decimal(9,2)"}}
        b: {path: table.csv, types: {day: date, price: "decimal(9,2)"}}
      from: a
      joins:
        - table: b
          type: full
          match:
            - {name: equal, on: [note, day]}
            - {name: sum, on: [key], sum: {left: price, right: price, many: right}}
            - {name: near, on: [note], near: [{left: day, within: 3 days}]}
      output: {path: matched}
      """;

  private WarmUp() {}

  public static void main(String[] args) throws IOException {

    Path folder = Path.of(args[0]);
    Files.writeString(folder.resolve("table.csv"), TABLE);
    Files.writeString(folder.resolve("job.yaml"), JOB);
    Files.writeString(folder.resolve("rules.yaml"), BY_RULES);
    String joined = "file://" + folder.resolve("joined");
    Main.execute(Terminal.system(), "run", "file://" + folder.resolve("job.yaml"));
    Main.execute(Terminal.system(), "run", "file://" + folder.resolve("rules.yaml"));
    String compare = "joins.0.compare.columns=note=day";
    System.exit(
        Main.execute(Terminal.system(), "diff", joined, joined, "--on", "price", "--set", compare));
  }
}
