package tagjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControlTest {
  private static final String DATA = "k,amount\n1,10.50\n2,0.25\n";

  @TempDir Path folder;
  private Desk desk;

  @BeforeEach
  void putTables() throws IOException {
    desk = new Desk(folder).put("l.csv", DATA).put("r.csv", "k\n1\n2\n");
  }

  private Desk job(String path, String lines) throws IOException {
    return desk.put(
        "job.yaml",
        "{params: {day: 2026-01-31}, tables: {a: {path: %s, control: {path: in/l.ctl, lines: [%s]}}, b: {path: r.csv}}, from: a, joins: [{table: b, on: k}], output: {path: out, format: parquet}}"
            .formatted(path, lines));
  }

  @Test
  void everyFigureIsCheckedInAFileAsWindowsSavesIt() throws IOException {
    job(
            "l.csv",
            "'day=${day}', 'count={rows}', 'total={sum amount}', '<size>{bytes}</size>', '{md5} *',"
                + " 'sha256={sha256}'")
        .put("in/l.ctl", "");
    Files.writeString(
        desk.path("in/l.ctl"),
        String.join(
            "\r\n",
            "sender=bank",
            "SHA256=" + DigestUtils.sha256Hex(DATA).toUpperCase(Locale.ROOT),
            "  <size>24</size>",
            DigestUtils.md5Hex(DATA) + "  l.csv",
            "total=10.75",
            "count=2",
            "day=2026-01-31"),
        UTF_16);
    desk.run().exits(0);
    assertThat(desk.report().checks())
        .anyMatch(check -> check.name().equals("a.control") && check.passed());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "count={rows}|count=3|in/l.ctl:2: The control file counts 3 rows, but the table has 2",
        "total={sum amount}|total=10.76|gives 10.76 as the sum of 'amount', but the rows add up to"
            + " 10.75",
        "size={bytes}|size=27|counts 27 bytes, but l.csv has 24",
        "{md5}|00000000000000000000000000000000|This is not the md5 of l.csv",
        "day=${day}|day=2026-01-30|in/l.ctl has no line"
      })
  void figureThatDisagreesBlocksBeforeAnyJoinUnlessItIsAccepted(
      String declared, String line, String message) throws IOException {
    job("l.csv", "'" + declared + "'").put("in/l.ctl", "sender=bank\n" + line + "\n");
    desk.run().exits(3).says(message).neverSays("join b");
    assertThat(desk.path("out")).doesNotExist();
    desk.run("--accept", "a.control").exits(0);
  }

  @Test
  void itIsHeldToAllFilesOfAnyFormatAndIsNoneOfThem() throws Exception {
    job("in", "'{rows} rows, {sum amount}'").put("in/l.ctl", "3 rows, 0.6\n");
    try (Duck duck = new Duck()) {
      duck.execute(
          "copy (from (values (1, 0.1::double), (2, 0.2)) t(k, amount)) to '"
              + desk.path("in/1.parquet")
              + "'");
      duck.execute(
          "copy (select 1 k, 0.30000000000000004::double amount) to '"
              + desk.path("in/2.parquet")
              + "'");
    }
    desk.run().exits(0).neverSays("l.ctl");
    Files.delete(desk.path("in/2.parquet"));
    desk.run("--replace").exits(3).says("counts 3 rows, but the table has 2");
  }

  @Test
  void outputIsStaleOnceItsControlFileChangesAndABlockedRunReadsTheCorrectedOne()
      throws IOException {
    job("l.csv", "'count={rows}'").put("in/l.ctl", "count=2\n").run().exits(0);
    desk.run().exits(0).says("up to date");
    desk.put("in/l.ctl", "count=20\n").run().exits(2).says("in/l.ctl");
    desk.run("--replace").exits(3);
    desk.put("in/l.ctl", "count=002\n").run("--replace").exits(0);
  }

  @Test
  void whatCannotBeCheckedIsRefusedBeforeAnyJob() throws IOException {
    job("l.csv", "'{rows}'").run().exits(2).says("Table 'a' has no control file at");
    job("[l.csv, r.csv]", "'{md5}'")
        .put("in/l.ctl", "")
        .run()
        .exits(2)
        .says("describe one file, and table 'a' has 2");
    job("l.csv", "'{sha1}'").run().exits(2).says("\"{sha1}\" means nothing");
    job("l.csv", "'{sum total}'").run().exits(2).says("no column 'total'", "in 'control'");
    desk.job("footer: ['{md5}']", "on: k", "").run().exits(2).says("means nothing in 'footer'");
  }
}
