package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A table's {@code unique} and {@code where}, as a user meets them. */
class WhereTest {
  @TempDir Path folder;
  private Desk desk;

  @BeforeEach
  void write() throws IOException {
    desk = new Desk(folder).put("r.csv", "k,w\n1,p\n2,q\n");
  }

  private Desk.Result run(String left, String settings, Object... options) throws IOException {
    return desk.put("l.csv", left.replace('/', '\n'))
        .job(settings, "type: left, on: k", "")
        .run(options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          1,5/1,05/1,6/,5/,5        # unique: rows                                        # ,5,/1,05,p/1,5,p/1,6,p
          1,05/1,5/1,6              # unique: rows, types: {v: integer}                   # 1,05,p/1,6,p
          1,9/1,10/1,/,1/,1         # unique: {by: k, latest: v}, types: {v: integer}     # ,1,/,1,/1,10,p
          1,a/1,b/1,b/1,c           # unique: {by: k, latest: _file}                      # 1,c,p
          01,a/1,b                  # unique: {by: 'k:number', latest: _file}             # 1,b,p
          1, a /1,A/1,/2,a          # where: {v: a, k: [1]}                               # 1, a ,p
          1,a/1,b/1,                # where: {v: {not: a}}                                # 1,,p/1,b,p
          1, /1,b/1,                # where: {v: {is: filled}}                            # 1,b,p
          1,05/1,6                  # where: {v: [5.0]}, types: {v: integer}              # 1,05,p
          1,9/1,10/1,11/1,          # where: {v: {from: 9.5, before: 10.5}}, types: {v: integer}  # 1,10,p
          1,2026-01-31 23:59:59/1,2026-02-01 # where: {v: {through: 2026-01-31}}, types: {v: timestamp} # 1,2026-01-31 23:59:59,p
          1,31.1.2026/1,30.1.2026   # where: {v: {from: 2026-01-31}}, types: {v: {type: date, pattern: dd.MM.yyyy}} # 1,31.1.2026,p
          1,yes/1,0                 # where: {v: true}, types: {v: boolean}               # 1,yes,p
          """)
  void keeps(String rows, String settings, String wanted) throws IOException {
    run("k,v/" + rows, settings).exits(0);

    assertThat(desk.lines("out")).containsExactly(wanted.split("/", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          3 # unique: {by: k}                                   # differ in 'v': l.csv:2 and l.csv:4
          3 # unique: {by: k, latest: k}, types: {k: integer}   # and the same 'k', but differ
          3 # unique: {by: k, latest: _file}, checks: {max_dropped: 10%} # dropped 1 of 3 rows of 'a' (33.3%)
          3 # where: {v: [5]}, checks: {max_filtered: 1}        # filtered 2 of 3 rows
          3 # where: {v: [five]}                                # Its 'where' filtered out 3 rows
          2 # unique: {by: k, latest: v}                        # table 'a' types: {v: timestamp}
          2 # where: {v: {from: 1}}                             # table 'a' types: {v: timestamp}
          2 # where: {v: [x]}, types: {v: integer}              # "x" is not a value of that type
          2 # where: {vv: [5]}                                  # Did you mean 'v'?
          2 # where: {v: {from: 1.000}}, types: {v: {type: integer, thousands: .}} # Write 1000, or 1.0000
          2 # where: v > 5                                      # does not take an expression
          2 # where: {v: ''}                                    # {is: empty}
          2 # unique: [k]                                       # {by: [id]}
          2 # checks: {max_dropped: 1}                          # no effect without 'unique'
          """)
  void stopsWithItsCause(int exit, String settings, String message) throws IOException {
    Desk.Result result = run("k,v/1,5/2,6/1,7", settings).exits(exit).says(message);

    assertThat(result.err().contains("ingest:")).isEqualTo(exit == 3);
  }

  @Test
  void droppedRowsAreShownWithTheRowThatStayedAndAreATableAgain() throws IOException {
    desk.put("d/2.csv", "k,v\n1,old\n1,new\n")
        .put("d/10.csv", "k,v\n1,new\n2,b\n")
        .put(
            "job.yaml",
            "{tables: {a: {path: d, unique: {by: k, latest: _file}}, b: {path: r.csv}}, from: a,"
                + " joins: [{table: b, on: k}], output: {path: out, select: [w]}}");

    desk.run().exits(0).says("1 duplicate, 1 superseded", "tagjoin show dropped");

    assertThat(Desk.tagjoin("show", "dropped", desk.path("out")).exits(0).out())
        .isEqualTo(
            """
            _file,_line,_reason,_kept_at,k,v
            d/2.csv,2,superseded,d/10.csv:2,1,old
            d/2.csv,3,duplicate,d/10.csv:2,1,new
            """);
    Desk.tagjoin("show", "dropped", desk.path("out"), "--table", "b")
        .exits(2)
        .says("has no 'unique'");
    assertThat(
            Desk.tagjoin("join", desk.path("out/_dropped/a"), desk.path("r.csv"), "--on", "k")
                .exits(0)
                .out()
                .lines())
        .containsExactlyInAnyOrder("k,v,w", "1,old,p", "1,new,p");
    assertThat(Files.readString(desk.path("out/_report.html"))).contains("class=\"superseded\"");
  }

  @Test
  void whereTakesParametersCostsNoJobAndExplainsTheRowsThatLoseTheirPartner() throws IOException {
    Desk.Result result =
        run("k,v/1,open/2,gone/02,open", "where: {v: ['${state}', Late]}", "-p", "state=open")
            .exits(0);

    result
        .says("1 filtered", "1 partner_filtered", "No row of 'a' has \"Late\" in 'v'")
        .neverSays("\"open\"");
    assertThat(result.err().lines().filter(line -> line.contains("map task"))).hasSize(3);
    assertThat(desk.lines("out/_unmatched/b/right"))
        .containsExactly("r.csv,3,partner_filtered,2,q");
    desk.run("-p", "state=gone", "--replace").exits(0);
    assertThat(desk.lines("out")).containsExactly("2,gone,q");
  }

  @Test
  void mixedMissesGetOneChainThatMendsThemAll() throws IOException {
    desk.put("r.csv", "k\n7\nAB1\nsao paulo\nok\n");
    String chain = "k:ignore-accents:ignore-case:ignore-punctuation:ignore-leading-zeros";

    run("k/007/ab01/São-Paulo/ok", "").exits(0).says("3 rows would match with on: [" + chain + "]");
    desk.job("", "on: [" + chain + "]", "").run("--replace").exits(0);

    assertThat(desk.lines("out")).hasSize(4);
  }

  @Test
  void rejectedRowThatMayBeTheLatestIsWarnedOf() throws IOException {
    run(
            "k,v/1,5/1,x",
            "types: {v: integer}, unique: {by: k, latest: _file}, checks: {max_rejected: 1}")
        .exits(0)
        .says("an older version may");
  }

  @Test
  void valueThatSlipsThroughInAnotherCaseIsWarnedOf() throws IOException {
    run("k,v/1,gone/1,Gone", "where: {v: {not: gone}}")
        .exits(0)
        .says("have \"gone\" in 'v' in another letter case");
  }

  @Test
  void partlyNullKeyIsOneThingOnlyIfTheJobSaysSo() throws IOException {
    Desk desk = new Desk(folder).put("r.csv", "k\n1\n");
    String unique = "types: {t: integer}, unique: {by: [k, s], latest: t%s}";
    desk.job(unique.formatted(""), "type: left, on: [k]", "");

    desk.put("l.csv", "k,s,t\n1,,1\n1,,1\n,,1\n,,1\n")
        .run()
        .exits(0)
        .says("2 rows whose key [k, s] is empty");
    assertThat(desk.lines("out")).containsExactly(",,1", ",,1", "1,,1");

    desk.put("l.csv", "k,s,t\n1,,1\n1, ,2\n")
        .run("--replace")
        .exits(3)
        .says("l.csv:2", "l.csv:3", "nulls: equal");
    desk.job(unique.formatted(", nulls: equal"), "on: [k]", "").run("--replace").exits(0);
    assertThat(desk.lines("out")).containsExactly("1, ,2");
    desk.job(unique.formatted(", nulls: distinct"), "on: [k]", "")
        .run("--replace")
        .exits(0)
        .neverSays("Warning");
    assertThat(desk.lines("out")).containsExactly("1, ,2", "1,,1");
  }

  @Test
  void filesWhoseNamesTellNoOrderBlockOnlyWhereItDecidesARow() throws IOException {
    Desk desk = new Desk(folder).put("r.csv", "k\n1\n2\n").put("d/orders.csv", "k,v\n1,old\n");
    String job =
        "{tables: {a: {path: %s, unique: {by: [k], latest: _file}}, b: {path: r.csv}}, from: a,"
            + " joins: [{table: b, on: [k]}], output: {path: out}}";
    desk.put("job.yaml", job.formatted("d"));

    desk.put("d/corrected_orders.csv", "k,v\n1,older\n1,old\n2,b\n").run().exits(0);
    desk.put("d/corrected_orders.csv", "k,v\n1,new\n")
        .run("--replace")
        .exits(3)
        .says("d/orders.csv:2", "List them in 'path'");
    desk.put("job.yaml", job.formatted("[d/orders.csv, d/corrected_orders.csv]"));
    desk.run("--replace").exits(0).says("The latest file of a is d/corrected_orders.csv.");

    assertThat(desk.lines("out")).containsExactly("1,new");
    desk.run().exits(0).says("is up to date", "The latest file of a is d/corrected_orders.csv.");
  }

  @Test
  void runThatStopsBeforeUniqueDoesNotCallAListedValueAbsent() throws IOException {
    desk.put("l.csv", "k,status\n1,void\n2,open\nbroken\n")
        .put("r.csv", "k\n2\n")
        .job("unique: {by: [k]}, where: {status: {not: [void, gone]}}", "on: k", "");

    desk.run().exits(3).says("1 rejected row").neverSays("Check the spelling");
    desk.run("--accept", "a.max_rejected")
        .exits(0)
        .says("\"gone\"", "Check the spelling")
        .neverSays("\"void\"");
  }
}
