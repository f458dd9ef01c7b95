package tagjoin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code diff} on tables whose keys repeat, are null, or do not exist. */
class DiffRepeatsIT {
  private Desk desk;

  @BeforeEach
  void makeADesk(@TempDir Path folder) {
    desk = new Desk(folder);
  }

  private Desk.Result diff(String old, String now, String options) throws IOException {
    desk.put("old.csv", old.replace('/', '\n') + "\n")
        .put("new.csv", now.replace('/', '\n') + "\n");
    return Desk.tagjoin(
        Stream.concat(
                Stream.of("diff", desk.path("old.csv"), desk.path("new.csv")),
                Stream.of(options.split(" ")))
            .toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ,a/1,b          | 1,b/,a          | ''
          1,a/1,a/2,b     | 1,a/2,b         | removed,1,,,
          1,a             | 1,a/1,a         | added,1,,,
          1,a/1,b         | 1,b/1,a         | ''
          1,a/1,b         | 1,c/1,a         | changed,1,v,b,c
          1,a/1,b         | 1,c/1,d         | removed,1,,,/removed,1,,,/added,1,,,/added,1,,,
          1,a/1,a/2,b     | 2,b/3,c/3,c     | removed,1,,,/removed,1,,,/added,3,,,/added,3,,,
          1,a/1,a/2,b     | 1,a/2,b/2,b     | removed,1,,,/added,2,,,
          """)
  void sameRowsCancelAndAKeysLastTwoAreCompared(String old, String now, String changes)
      throws IOException {
    for (String strategy : List.of("broadcast", "bucketed")) {
      String printed =
          diff("k,v/" + old, "k,v/" + now, "--on k --fail --set joins.0.strategy=" + strategy)
              .exits(changes.isEmpty() ? 0 : 3)
              .out();
      assertThat(printed.lines().skip(1).collect(joining("/"))).as(strategy).isEqualTo(changes);
    }
  }

  @Test
  void outputHasNothingOfTheJoinByKeysThatWasGivenUp() throws IOException {
    diff("k,v/1,a/1,b/2,c", "k,v/1,a/2,d", "--on k --out " + desk.path("out"))
        .exits(0)
        .says("a key may repeat");

    assertThat(desk.lines("out")).containsExactly("different,2,c,d", "left_only,1,b,");
    Desk.tagjoin("verify", desk.path("out")).exits(0);
  }

  @Test
  void withoutAKeyTheLinesAreThoseOfExceptAll() throws IOException, SQLException {
    Random random = new Random(3);
    Supplier<String> table =
        () ->
            "a,b"
                + Stream.generate(
                        () -> "/" + random.nextInt(40) + "," + "x".repeat(random.nextInt(4)))
                    .limit(400)
                    .collect(joining());
    Desk.Result result =
        diff(table.get(), table.get(), "--no-key -D mapreduce.job.reduces=3").exits(0);

    String only =
        "select '%s,' || a || ',' || coalesce(b, '') from (from '%s' except all from '%s')";
    try (Duck duck = new Duck()) {
      List<String> wanted = new ArrayList<>(List.of("_change,a,b"));
      wanted.addAll(
          duck.query(only.formatted("removed", desk.path("old.csv"), desk.path("new.csv"))));
      wanted.addAll(
          duck.query(only.formatted("added", desk.path("new.csv"), desk.path("old.csv"))));
      assertThat(result.out().lines())
          .hasSizeGreaterThan(50)
          .containsExactlyInAnyOrderElementsOf(wanted);
    }
    diff("a/1", "b/2", "--no-key").exits(2).says("no column in common");
    diff("a/1", "a/2", "--no-key --set joins.0.compare.columns=[{left:\ta,within:\t1}]")
        .exits(2)
        .says("'within' would have no effect");
    diff("a/1", "a/2", "--no-key --within a=1").exits(2).says("takes neither --on nor --within");
  }

  @Test
  void toleranceMayBeATime() throws IOException {
    String old = "k,at/1,2026-01-01 00:00:00/2,2026-01-01 00:00:00/3,";
    String now = "k,at/1,2025-12-31 23:59:58/2,2026-01-01 00:00:02.000001/3,2026-01-01 00:00:00";
    String types = " --set tables.left.types.at=timestamp --set tables.right.types.at=timestamp";

    assertThat(
            diff(old, now, "--on k --within at=2s" + types)
                .exits(0)
                .out()
                .lines()
                .skip(1)
                .map(line -> line.substring(0, 9)))
        .containsExactlyInAnyOrder("changed,2", "changed,3");
    diff(old, now, "--on k --within at=2s")
        .exits(2)
        .says("'at' must be a date or a timestamp", "tables.left.types");
  }

  @Test
  void settingsOnRepeatsTakeThePlaceOfCancelling() throws IOException {
    diff("k,v/1,a/1,b", "k,v/1,a", "--on k --set joins.0.compare.repeats=block")
        .exits(3)
        .says("one row per key");
    assertThat(
            diff("k,v/1,a/1,b", "k,v/1,a", "--on k --set joins.0.checks.cardinality=many-to-one")
                .exits(0)
                .out())
        .endsWith("changed,1,v,b,a\n");
  }
}
