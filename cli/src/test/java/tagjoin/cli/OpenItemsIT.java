package tagjoin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code match} with {@code carry}, under which the rows of both sides wait. */
class OpenItemsIT {
  private Desk desk;
  private Warehouse warehouse;

  @BeforeEach
  void writeTheJob(@TempDir Path folder) throws IOException {
    desk = new Desk(folder);
    warehouse = new Warehouse(desk);
    desk.put(
        "job.yaml",
        """
        tables:
          a: {path: 'in/${day}/a.csv', types: {amount: 'decimal(9,2)'}}
          b: {path: 'in/${day}/b.csv', types: {amount: 'decimal(9,2)'}}
        from: a
        joins: [{table: b, type: full, match: [{name: same, on: amount, ties: in-order}], carry: {for: 2 days}}]
        output: {path: 'wh/day=${day}', select: [a.id, b.id]}
        """);
  }

  private Desk.Result night(int day, String left, String right, Object... options)
      throws IOException {
    desk.put("in/" + Warehouse.day(day) + "/a.csv", ("id,amount/" + left).replace('/', '\n'));
    desk.put("in/" + Warehouse.day(day) + "/b.csv", ("id,amount/" + right).replace('/', '\n'));
    return warehouse.run(day, options);
  }

  private void editJob(String from, String to) throws IOException {
    desk.put("job.yaml", Files.readString(desk.path("job.yaml")).replace(from, to));
  }

  @Test
  void oldestRowsPairFirstAndOneBalanceOpensAsTheLastClosed() throws IOException {
    assertThat(night(1, "L1,5/L2,", "R1,7/R2,9").exits(0).err())
        .containsPattern("closing balance +5.00 +16.00");
    assertThat(night(2, "L3,5/L4,7", "R3,5").exits(0).err())
        .containsPattern("opening balance +5.00 +16.00")
        .containsPattern("matched +12.00 +12.00")
        .containsPattern("closing balance +5.00 +9.00");
    night(3, "L5,1", "R4,5").exits(0).says("1 row of 'a' expired", "1 row of 'b' expired");

    assertThat(warehouse.rows()).containsExactly("2:L1,R3", "2:L4,R1", "3:,R2", "3:L2,", "3:L3,R4");
    assertThat(Desk.tagjoin("show", "open", warehouse.out(2), "--side", "right").exits(0).out())
        .endsWith("in/2026-01-01/b.csv,3,absent,2026-01-01,,R2,9\n");
    assertThat(warehouse.trace("id=R1").out()).contains("2026-01-01,open");
    warehouse.verify().exits(0);
  }

  @Test
  void changeToTheRightsOpenRowsNeedsTheLaterNightsRedone() throws IOException {
    night(1, "L1,5", "R1,7").exits(0);
    night(2, "L2,8", "R2,5").exits(0);

    night(1, "L1,5", "R1,8", "--replace").exits(2).says("--and-later");
    warehouse.run(1, "--and-later").exits(0);
    assertThat(warehouse.rows()).containsExactly("2:L1,R2", "2:L2,R1");
  }

  @Test
  void rightsOpenRowsAreNeverLost() throws IOException {
    night(1, "L1,5", "R1,7").exits(0);
    Path index = warehouse.out(1).resolve("_open/right/_index.json");
    Path aside = Files.move(index, desk.path("aside"));
    night(2, "L2,7", "R2,5").exits(3).says("_open/right/_index.json is missing");

    Files.move(aside, index);
    editJob("type: full, match: [{name: same, on: amount, ties: in-order}]", "on: amount");
    warehouse.run(2).exits(2).says("1 row of the right table open");
  }

  @Test
  void columnThatTheRightsFilesLoseStaysWithItsOpenRows() throws IOException {
    night(1, "L1,5", "").exits(3);
    desk.put("in/2026-01-01/b.csv", "id,note,amount\nR1,kept,7\nR2,too,8\n");
    warehouse.run(1).exits(0);
    night(2, "L2,7", "R3,5").exits(0);

    assertThat(warehouse.rows()).containsExactly("2:L1,R3", "2:L2,R1");
    assertThat(Desk.tagjoin("show", "open", warehouse.out(2), "--side", "right").out())
        .contains("R2,8,too");
  }

  @Test
  void bothTablesNeedTheDateAndAreCheckedForRepeats() throws IOException {
    String many = IntStream.range(0, 500).mapToObj(i -> "R" + i + "," + i).collect(joining("/"));
    night(1, "L1,5", many).exits(0);
    night(2, "L2,6", many).exits(3).says("b.csv has the same rows");

    editJob("in/${day}/b.csv", "in/2026-01-01/b.csv");
    warehouse.run(2).exits(2).says("Put ${day} in the path of 'b'");
  }
}
