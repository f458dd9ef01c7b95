package tagjoin.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import tagjoin.common.json.Json;
import tagjoin.report.Report;

/**
 * A job that joins each day's a.csv with its b.csv into wh/day=DAY. Days count from 1, which is
 * 2026-01-01.
 */
record Warehouse(Desk desk) {
  static String day(int number) {
    return LocalDate.of(2026, 1, 1).plusDays(number - 1).toString();
  }

  /** Each argument adds settings: to table a, to the join with b, and to the output. */
  Warehouse job(String table, String join, String output) throws IOException {
    desk.put(
        "job.yaml",
        """
        name: test
        tables:
          a: {path: 'in/${day}/a.csv', %s}
          b: {path: 'in/${day}/b.csv'}
        from: a
        joins: [{table: b, on: k, %s}]
        output: {path: 'wh/day=${day}', %s}
        """
            .formatted(table, join, output));
    return this;
  }

  /** A left join whose rows wait for nine days, and that gives each row's id and partner. */
  Warehouse job(String table) throws IOException {
    return job(table, "type: left, carry: {for: 9 days}", "select: [id, w]");
  }

  /** A slash ends each line of {@code orders}, and each letter of {@code known} is a key of b. */
  Warehouse drop(int day, String orders, String known) throws IOException {
    desk.put("in/" + day(day) + "/a.csv", orders.replace('/', '\n') + "\n")
        .put(
            "in/" + day(day) + "/b.csv",
            known
                .chars()
                .mapToObj(Character::toString)
                .map(key -> key + ",w" + key + "\n")
                .collect(joining("", "k,w\n", "")));
    return this;
  }

  Desk.Result run(int day, Object... options) {
    return desk.run(
        Stream.concat(Stream.of("-p", "day=" + day(day)), Arrays.stream(options)).toArray());
  }

  Desk.Result night(int day, String orders, String known) throws IOException {
    return drop(day, orders, known).run(day);
  }

  Path out(int day) {
    return desk.path("wh/day=" + day(day));
  }

  Report report(int day) throws IOException {
    return Json.read(Files.readString(out(day).resolve("_report.json")), Report.class);
  }

  /** Every published row of the first nine days, after its day's number. */
  List<String> rows() throws IOException {
    List<String> rows = new ArrayList<>();
    for (int day = 1; day <= 9; day++) {
      for (String row :
          Files.exists(out(day)) ? desk.lines("wh/day=" + day(day)) : List.<String>of()) {
        rows.add(day + ":" + row);
      }
    }
    return rows;
  }

  List<String> show(String kind, int day) {
    return Desk.tagjoin("show", kind, out(day)).exits(0).out().lines().toList();
  }

  Desk.Result verify() {
    return Desk.tagjoin("verify", desk.path("wh"));
  }

  /** The lines of {@code history} after its header, with single spaces. */
  List<String> history() {
    return Desk.tagjoin("history", desk.path("job.yaml"))
        .exits(0)
        .out()
        .lines()
        .skip(1)
        .map(line -> line.replaceAll(" +", " "))
        .toList();
  }

  Desk.Result trace(Object... options) {
    return Desk.tagjoin(
        Stream.concat(Stream.of("trace", desk.path("job.yaml")), Arrays.stream(options)).toArray());
  }
}
