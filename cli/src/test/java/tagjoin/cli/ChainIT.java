package tagjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.report.Report;

/** No backfill, replace, deletion or damage loses an open row or publishes one twice. */
class ChainIT {
  @TempDir Path folder;
  private Desk desk;
  private Warehouse warehouse;

  @BeforeEach
  void write() throws IOException {
    desk = new Desk(folder);
    warehouse = new Warehouse(desk).job("");
  }

  /** Order 2 waits from the first night to the third. */
  private void threeNights() throws IOException {
    warehouse.night(1, "id,k/1,a/2,z", "a").exits(0);
    warehouse.night(2, "id,k/3,a", "a").exits(0);
    warehouse.night(3, "id,k/4,a", "az").exits(0);
  }

  @Test
  void replaceNeedsAndLaterOnlyIfItChangesTheOpenRows() throws IOException {
    threeNights();
    warehouse.drop(1, "id,k/1,a/2,z/5,a", "a").run(1, "--replace").exits(0);
    warehouse.run(3).exits(0).says("up to date");
    List<String> before = warehouse.rows();

    warehouse
        .drop(1, "id,k/1,a/2,z", "az")
        .run(1, "--replace")
        .exits(2)
        .says("-p day=2026-01-01 --and-later");
    assertThat(warehouse.rows()).isEqualTo(before);
    warehouse
        .run(1, "--and-later")
        .exits(0)
        .says("validate: up to date", "day=2026-01-03 is redone: 1 row");

    assertThat(warehouse.rows()).containsExactly("1:1,wa", "1:2,wz", "2:3,wa", "3:4,wa");
    warehouse.verify().exits(0);
  }

  @Test
  void laterNightIsRedoneWithItsOwnParametersAndAcceptedChecks() throws IOException {
    warehouse.job(
        "where: {id: {not: '${skip}'}}",
        "type: left, carry: {for: 9 days}, checks: {max_open: 1}",
        "select: [id, w]");
    warehouse
        .drop(2, "id,k/3,a/4,a/5,y/6,y", "a")
        .run(2, "-p", "skip=3", "--accept", "b.max_open")
        .exits(0);

    warehouse.drop(1, "id,k/1,a/2,z/4,a", "a").run(1, "-p", "skip=4", "--and-later").exits(0);

    assertThat(warehouse.rows()).containsExactly("1:1,wa", "2:4,wa");
    assertThat(warehouse.report(2).carry().orElseThrow().open()).isEqualTo(3);
  }

  @Test
  void andLaterFirstChecksTheLaterNightsInputs() throws IOException {
    threeNights();
    List<String> before = warehouse.rows();
    Files.delete(desk.path("in/2026-01-03/a.csv"));

    warehouse
        .drop(1, "id,k/1,a/2,z", "az")
        .run(1, "--and-later")
        .exits(2)
        .says("cannot redo 2026-01-03");
    assertThat(warehouse.rows()).isEqualTo(before);
    warehouse
        .drop(3, "id,k/4,a", "az")
        .run(1, "--and-later")
        .exits(0)
        .says("Since 2026-01-03 was published, in/2026-01-03/a.csv was written");
  }

  @Test
  void andLaterRefusesToGiveEveryNightTheLastNightsFile() throws IOException {
    desk.put(
        "job.yaml",
        Files.readString(desk.path("job.yaml")).replace("in/${day}/a.csv", "${folder}a.csv")
            + "params: {folder: ./}\n");
    for (int day = 1; day <= 2; day++) {
      desk.put("a.csv", "id,k\n" + "1".repeat(day) + ",z\n");
      warehouse.night(day, "", "a").exits(0);
    }

    warehouse.run(1, "--and-later").exits(2).says("The path of 'a' has no date");
  }

  @Test
  void nightsThatAndLaterDidNotReachAreStaleUntilItHas() throws IOException {
    threeNights();
    warehouse.drop(2, "id,k/3,a/ragged", "a").drop(1, "id,k/1,a/2,z", "az");

    warehouse.run(1, "--and-later").exits(3).says("--and-later has stopped at 2026-01-02");
    warehouse.verify().exits(3).says("day=2026-01-02, ", "day=2026-01-03 are stale");
    assertThat(warehouse.history()).filteredOn(line -> line.contains("stale")).hasSize(2);
    warehouse.night(4, "id,k/5,a", "az").exits(2).says("stale", "-p day=2026-01-02 --and-later");
    warehouse.run(3).exits(2).says("stale");

    warehouse.drop(2, "id,k/3,a", "a").run(1, "--and-later").exits(0).says("is up to date");
    warehouse.run(4).exits(0);
    assertThat(warehouse.rows()).containsExactly("1:1,wa", "1:2,wz", "2:3,wa", "3:4,wa", "4:5,wa");
  }

  @Test
  void deletingANightBetweenTwoMakesTheLaterOneStale() throws IOException {
    threeNights();
    PathUtils.deleteDirectory(warehouse.out(2));

    warehouse.verify().exits(3).says("2026-01-03 was built on 2026-01-02, which is gone");
    warehouse.run(3).exits(2).says("-p day=2026-01-02 --and-later");
    warehouse.run(2, "--and-later").exits(0);
    warehouse.verify().exits(0);
  }

  @Test
  void nightAfterADeletedOneLetsGoOfItsRowsOnlyUnderAndLater() throws IOException {
    warehouse.night(1, "id,k/1,a", "a").exits(0);
    warehouse.night(2, "id,k/2,z", "a").exits(0);
    warehouse.night(3, "id,k/3,a", "az").exits(0);
    PathUtils.deleteDirectory(warehouse.out(2));

    warehouse.run(3, "--replace").exits(2).says("would lose", "-p day=2026-01-02 --and-later");
    warehouse
        .run(3, "--and-later")
        .exits(0)
        .says("Warning: 2026-01-03 was built on 2026-01-02, which is gone");
    warehouse.verify().exits(0);
  }

  @Test
  void backfillDoesNotLeaveALaterNightStale() throws IOException {
    for (int day = 1; day <= 3; day++) {
      warehouse.night(day, "id,k/1,a", "a").exits(0);
    }
    PathUtils.deleteDirectory(warehouse.out(1));
    PathUtils.deleteDirectory(warehouse.out(2));

    warehouse.run(1).exits(2).says("would be stale");
    warehouse.verify().exits(0);
  }

  @Test
  void commandToRedoANightNeverGivesItAnotherNightsParameters() throws IOException {
    warehouse.job("where: {id: {not: ['${batch}', '${shop}']}}");
    for (int day = 1; day <= 3; day++) {
      warehouse
          .drop(day, "id,k/" + day + ",z", "a")
          .run(day, "-p", "batch=b" + day, "-p", "shop=s")
          .exits(0);
    }
    Object[] fourth = {"-p", "batch=b4", "-p", "shop=s"};
    warehouse.drop(4, "id,k/4,a", "a");

    Files.delete(warehouse.out(3).resolve("_open/_index.json"));
    warehouse.run(4, fourth).exits(3).says("-p batch=b3 -p day=2026-01-03 -p shop=s --and-later");
    PathUtils.deleteDirectory(warehouse.out(2));
    warehouse
        .run(4, fourth)
        .exits(2)
        .says(
            "-p batch= -p day=2026-01-02 -p shop=s --and-later, with that night's own value for"
                + " batch");
  }

  @Test
  void dateThatIsWrittenInAnotherWayStartsNoSecondChain() throws IOException {
    warehouse.night(1, "id,k/2,z", "a").exits(0);
    desk.put("in/20260102/a.csv", "id,k\n3,a\n").put("in/20260102/b.csv", "k,w\na,1\n");

    desk.run("-p", "day=20260102").exits(2).says("Give -p day=2026-01-02");
  }

  @Test
  void oldestNightCannotBeRedoneOnceTheRowsThatItTookAreGone() throws IOException {
    threeNights();
    PathUtils.deleteDirectory(warehouse.out(1));

    warehouse.verify().exits(0);
    warehouse.run(2).exits(0).says("up to date");
    warehouse.run(1, "--and-later").exits(2).says("took 1 open row from 2026-01-01, which is gone");
    warehouse.drop(2, "id,k/3,a/9,a", "a").run(2, "--and-later").exits(2).says("which is gone");
    warehouse.drop(3, "id,k/4,a/9,a", "az").run(3, "--replace").exits(0);
  }

  @Test
  void carryCanBeAddedToATableAndTakenOutOnlyOnceNoRowIsOpen() throws IOException {
    warehouse.job("", "type: left", "select: [id, w]").night(1, "id,k/1,z", "a").exits(0);
    warehouse.job("").night(2, "id,k/2,z", "a").exits(0).says("0 brought from 2026-01-01");

    warehouse
        .job("", "type: left", "select: [id, w]")
        .night(3, "id,k/3,a", "a")
        .exits(2)
        .says("carry: {for: 0 days}");
    warehouse.job("", "type: left, carry: {for: 0 days}", "select: [id, w]").run(3).exits(0);
    warehouse.job("", "type: left", "select: [id, w]").night(4, "id,k/4,z", "a").exits(0);

    assertThat(warehouse.rows()).containsExactly("1:1,", "3:2,", "3:3,wa", "4:4,");
    assertThat(Stream.of(warehouse.report(3), warehouse.report(4)))
        .map(Report::format)
        .containsExactly(3, 2);
  }

  @Test
  void andLaterFollowsAPathThatOutGives() throws IOException {
    desk.put(
        "job.yaml", Files.readString(desk.path("job.yaml")).replace("wh/day=${day}", "elsewhere"));
    warehouse.drop(2, "id,k/2,a", "az").run(2, "--out", warehouse.out(2)).exits(0);

    warehouse
        .drop(1, "id,k/1,z", "a")
        .run(1, "--out", warehouse.out(1))
        .exits(2)
        .says("--out " + warehouse.out(1) + " --and-later");
    warehouse.run(1, "--out", warehouse.out(1), "--and-later").exits(0);

    assertThat(warehouse.rows()).containsExactly("2:1,wz", "2:2,wa");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lost", "doubled", "altered", "aged", "missing", "index", "report"})
  void damagedOpenRowsStopTheNextNightAndNameTheOneToRedo(String damage) throws IOException {
    warehouse.night(1, "id,k/1,a/2,z/7,z", "a").exits(0);
    Path part = desk.files("wh/day=2026-01-01/_open").get(1);
    String row = "in/2026-01-01/a.csv,3,absent,2026-01-01,2,z\n";
    switch (damage) {
      case "lost" -> forge(part, row, "");
      case "doubled" -> forge(part, row, row + row);
      case "altered" -> forge(part, ",2,z", ",8,z");
      case "aged" -> forge(part, "2026-01-01,2", "2025-01-01,2");
      case "index" -> forge(part.resolveSibling("_index.json"), "\"rows\": 2", "\"rows\": 0");
      case "missing" -> PathUtils.deleteDirectory(part.getParent());
      default -> Files.writeString(warehouse.out(1).resolve("_report.json"), "{");
    }

    warehouse
        .night(2, "id,k/3,a", "az")
        .exits(3)
        .says("open rows of 2026-01-01", "-p day=2026-01-01 --and-later");

    PathUtils.deleteDirectory(warehouse.out(1));
    warehouse.run(1, "--and-later").exits(0);
    warehouse.run(2).exits(0);
    assertThat(warehouse.rows()).containsExactly("1:1,wa", "2:2,wz", "2:3,wa", "2:7,wz");
  }

  /**
   * Edits a file, and gives it its new size and checksum in the report, so that only its rows can
   * tell.
   */
  private void forge(Path file, String old, String now) throws IOException {
    String text = Files.readString(file);
    assertThat(text).contains(old);
    Files.writeString(file, text.replace(old, now));
    Path report = warehouse.out(1).resolve("_report.json");
    String listed = Files.readString(report).replaceAll("\\s*\n\\s*", "");
    assertThat(listed).contains(entryOf(text));
    Files.writeString(report, listed.replace(entryOf(text), entryOf(text.replace(old, now))));
  }

  private static String entryOf(String text) {
    CRC32C crc = new CRC32C();
    crc.update(text.getBytes(UTF_8));
    return "\"bytes\": %d,\"crc32c\": \"%08x\"".formatted(text.length(), crc.getValue());
  }

  @Test
  void nightWithDamagedOpenRowsIsMendedByTheCommandThatIsNamed() throws IOException {
    warehouse.night(1, "id,k/2,z", "a").exits(0);
    Path part = desk.files("wh/day=2026-01-01/_open").get(1);
    Files.writeString(part, Files.readString(part).replace(",2,z", ",8,z"));

    warehouse.verify().exits(3);
    warehouse.night(2, "id,k/3,a", "az").exits(3).says("does not have the checksum");
    warehouse.run(1, "--and-later").exits(0);
    warehouse.run(2).exits(0);
  }
}
