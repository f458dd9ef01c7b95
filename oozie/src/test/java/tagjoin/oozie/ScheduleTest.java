package tagjoin.oozie;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.spec.yaml.JobFile;

class ScheduleTest {
  private static Schedule schedule(String path, String format, JobProperties properties)
      throws IOException {
    String job =
        "{tables: {a: {path: ['%s']}, b: {path: b.csv}}, from: a, joins: [{table: b, on: k}], output: {path: 'out/${day}'}}"
            .formatted(path);
    Map<String, String> defaults =
        Map.of(
            "dataRoot",
            "/data",
            "nameNode",
            "file:///",
            "dateParam",
            "day",
            "dateFormat",
            format,
            "jobName",
            "j",
            "deployedInputs",
            "0",
            "deployedSettings",
            "tagjoin.shared.disk=true");
    return Schedule.of(
        new DeployedApp(new Path("file:/app"), defaults, JobFile.of("job", job)),
        properties,
        new Configuration());
  }

  private static JobProperties from(String start) {
    return new JobProperties().set(JobProperties.START, start);
  }

  @ParameterizedTest
  @CsvSource({
    "in/${day}/a*.csv, in/${YEAR}${MONTH}${DAY}/_SUCCESS",
    "in/${day}/a.csv.gz, in/${YEAR}${MONTH}${DAY}/_SUCCESS",
    "in/dt=${day}/orders, in/dt=${YEAR}${MONTH}${DAY}/orders/_SUCCESS",
    "in/a-${day}.csv, in/a-${YEAR}${MONTH}${DAY}.csv",
    "in/${day}/a-${day}-*.csv, in/${YEAR}${MONTH}${DAY}/_SUCCESS",
    "in/${day}/a-${day}.csv, in/${YEAR}${MONTH}${DAY}/_SUCCESS",
    "in/a-${day}.parquet, in/a-${YEAR}${MONTH}${DAY}.parquet/_SUCCESS",
    "in/${day}/a.parquet/, in/${YEAR}${MONTH}${DAY}/a.parquet/_SUCCESS"
  })
  void waitsForTheFlagOfTheFolderThatHoldsTheFiles(String path, String awaited) throws IOException {
    assertThat(schedule(path, "yyyyMMdd", from("2026-01-01")).awaited())
        .containsExactly("file:/data/" + awaited);
  }

  @Test
  void waitsForAControlFileThatHasTheDate() throws IOException {
    assertThat(
            schedule(
                    "in/${day}/a.dat'], control: {path: 'in/${day}/a.ctl', lines: '{rows}'}, nulls:"
                        + " ['",
                    "yyyyMMdd",
                    from("2026-01-01"))
                .awaited())
        .containsExactly(
            "file:/data/in/${YEAR}${MONTH}${DAY}/_SUCCESS",
            "file:/data/in/${YEAR}${MONTH}${DAY}/a.ctl");
  }

  @Test
  void timesWithoutAnOffsetAreInTheSchedulesZone() throws IOException {
    JobProperties properties =
        from("2026-07-01T02:00")
            .set(JobProperties.END, "2026-12-01T00:00Z")
            .set(JobProperties.TIMEZONE, "Europe/Paris");

    assertThat(schedule("${day}", "yyyy-MM-dd", properties).properties())
        .containsEntry("start", "2026-07-01T00:00Z")
        .containsEntry("end", "2026-12-01T00:00Z");
  }

  @Test
  void whatOozieCannotDoIsRefusedByName() {
    assertThatThrownBy(() -> schedule("a-${day}-*.csv", "yyyyMMdd", from("2026-01-01")))
        .hasMessageContaining("cannot wait for table 'a'");
    assertThatThrownBy(() -> schedule("${day}", "yyyyMMdd", from("tomorrow")))
        .hasMessageContaining("'start' takes a date");
    assertThatThrownBy(() -> schedule("${day}", "yyyyMMdd", from("${nowhere}")))
        .hasMessageContaining("'start' takes");
  }

  @Test
  void listWaitsForItsFirstDatedPathAndForAnyOtherThatMustExist() throws IOException {
    assertThat(
            schedule(
                    "fixed.csv', 'in/${day}/a*.csv', 'late/${day}/*.csv', 'b-${day}.zip/b.csv",
                    "yyyyMMdd",
                    from("2026-01-01"))
                .awaited())
        .containsExactly(
            "file:/data/in/${YEAR}${MONTH}${DAY}/_SUCCESS",
            "file:/data/b-${YEAR}${MONTH}${DAY}.zip");
  }
}
