package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static tagjoin.cli.Desk.tagjoin;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Times on a zone's clock, wherever a value is read. */
class TimeZonesTest {
  private static final String PARIS = "types: {at: {type: timestamp, zone: Europe/Paris}}";

  @TempDir Path folder;

  private Desk job(String left, String right, String join) throws IOException {
    return new Desk(folder)
        .put(
            "job.yaml",
            "{tables: {a: {path: l.csv, %s}, b: {path: r.csv, %s}}, from: a, joins: [{table: b, %s}], output: {path: out}}"
                .formatted(left, right, join));
  }

  @Test
  void dateStartsAtMidnightInTheZoneOfItsPartner() throws IOException {
    Desk desk =
        job(PARIS, "types: {day: date}", "on: [at=day]")
            .put("l.csv", "at\n2026-07-01 00:00\n2026-07-02 02:00\n2026-07-02 22:00Z\n")
            .put("r.csv", "day\n2026-07-01\n2026-07-02\n2026-07-03\n");

    desk.run().exits(0);

    assertThat(desk.lines("out"))
        .containsExactly("2026-07-01 00:00,2026-07-01", "2026-07-02 22:00Z,2026-07-03");
  }

  @ParameterizedTest
  @ValueSource(strings = {"through: last", "within: 1 day"})
  void spanOfDatesCoversDaysOf23And25Hours(String end) throws IOException {
    Desk desk =
        job(
                PARIS,
                "types: {first: date, last: date}",
                "as_of: {left: at, from: first, " + end + "}")
            .put(
                "l.csv",
                """
                at,holds
                2026-03-27 23:59,no
                2026-03-28 00:00,yes
                2026-03-29 23:59,yes
                2026-03-30 00:00,no
                2026-10-25 23:59,yes
                2026-10-26 00:00,no
                """)
            .put("r.csv", "first,last\n2026-03-28,2026-03-29\n2026-10-24,2026-10-25\n");

    desk.run().exits(0);

    assertThat(desk.rows("out")).map(row -> row.get(1)).containsExactly("yes", "yes", "yes");
  }

  @Test
  void whereReadsItsValuesOnTheColumnsClock() throws IOException {
    Desk desk =
        job(PARIS + ", where: {at: {from: 2026-10-25, through: 2026-10-25}}", "", "on: [k]")
            .put(
                "l.csv",
                """
                k,at
                1,2026-10-24 23:59
                1,2026-10-25 00:00
                1,2026-10-25 23:59
                1,2026-10-26 00:00
                """)
            .put("r.csv", "k\n1\n");

    desk.run().exits(0);

    assertThat(desk.lines("out")).containsExactly("1,2026-10-25 00:00", "1,2026-10-25 23:59");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2026-07-01 12:00 BST         | {type: timestamp, pattern: yyyy-MM-dd HH:mm z} | can mean several offsets   | 2026-07-01 11:00
          2026-07-01 12:00 CET         | timestamp                                      | can mean several offsets   | 2026-07-01 11:00
          9999-12-31 23:59:59.9999999  | timestamp                                      | precise than a microsecond | 9999-12-31 23:59:59.999999
          """)
  void adviceReadsTheValue(String written, String type, String cause, String utc)
      throws IOException {
    Desk desk =
        new Desk(folder)
            .put("l.csv", "at\n" + written + "\n")
            .put("r.csv", "at,w\n" + utc + ",p\n");
    List<Object> command =
        new ArrayList<>(
            List.of(
                "join",
                desk.path("l.csv"),
                desk.path("r.csv"),
                "--on",
                "at",
                "--select",
                "w",
                "--set",
                "tables.right.types={at: timestamp}",
                "--set",
                "tables.left.types={at: " + type + "}"));

    String message = tagjoin(command.toArray()).exits(3).says(cause).err();
    String advised =
        StringUtils.substringBetween(message, "--set tables.left.types='", "' to the command");
    command.set(command.size() - 1, "tables.left.types=" + advised.replace("OFFSET", "\"+01:00\""));

    assertThat(tagjoin(command.toArray()).exits(0).out()).isEqualTo("w\np\n");
  }

  @Test
  void timeThatTheClocksShowTwiceAndAnOpenEndAreExplained() throws IOException {
    Desk desk = job(PARIS, "", "on: [k]").put("r.csv", "k\n1\n");

    desk.put("l.csv", "k,at\n1,2026-10-25 02:30\n")
        .run()
        .exits(3)
        .says("the clocks of Europe/Paris skip or show twice");
    desk.put("l.csv", "k,at\n1,infinity\n").run().exits(3).says("add it to the table's nulls");
    job("types: {at: {type: timestamp, zone: CET}}", "", "on: [k]")
        .run()
        .exits(2)
        .says("a region such as Europe/Paris");
  }

  @Test
  void keyOfDatesTakesTheDayOnTheColumnsClock() throws IOException {
    Desk desk =
        job(PARIS, "", "on: ['at=day:date']")
            .put("l.csv", "at\n2026-07-02 00:00\n2026-07-01T22:00Z\n2026-07-02T00:00Z\n")
            .put("r.csv", "day\n2026-07-02\n");

    desk.run().exits(0);

    assertThat(desk.lines("out"))
        .containsExactly("2026-07-01T22:00Z,2026-07-02", "2026-07-02 00:00,2026-07-02");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void mergedKeyKeepsItsZoneForALaterJoin(String format) throws IOException {
    Desk desk =
        new Desk(folder)
            .put("l.csv", "at\n2026-07-02 00:30\n")
            .put("r.csv", "at\n2026-07-01 23:30\n")
            .put("rates.csv", "day,rate\n2026-07-01,old\n2026-07-02,new\n")
            .put("none.csv", "rate\nx\n")
            .put(
                "job.yaml",
                """
                tables: {a: {path: l.csv, %1$s}, b: {path: r.csv, %1$s}, rates: {path: rates.csv, types: {day: date}}}
                from: a
                joins: [{table: b, type: full, on: [at]}, {table: rates, as_of: {left: at, from: day}}]
                output: {path: out, select: [at, rate], format: %2$s}
                """
                    .formatted(PARIS, format));

    desk.run().exits(0);

    Desk.Result rows =
        Desk.tagjoin(
            "join", desk.path("out"), desk.path("none.csv"), "--on", "rate", "--type", "anti");
    assertThat(rows.exits(0).out().replace("Z", "").lines())
        .containsExactlyInAnyOrder("at,rate", "2026-07-01 22:30:00,new", "2026-07-01 21:30:00,old");
  }
}
