package tagjoin.spec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import tagjoin.spec.yaml.JobFile;

/** Published reports hold these values. If one changes, their outputs are no longer up to date. */
class JobFingerprintsTest {
  private static final String JOB =
      """
      params: {day: 2026-01-31}
      tables:
        a:
          path: in/${day}.csv
          format: csv
          columns: [k, at, n, v]
          nulls: [NA]
          delimiter: ";"
          quote: "'"
          escape: mysql
          encoding: UTF-16
          skip_lines: 1
          skip_rows: []
          max_record_bytes: 9000
          max_columns: 90
          footer: ["{rows}"]
          keep: [v]
          types:
            at: {type: date, pattern: dd/MM/yy, first_year: 1950}
            n: {type: "decimal(9,2)", decimal: ",", thousands: "."}
          unique: {by: ["k:ignore-case"], latest: at}
          where: {v: {not: [x], is: filled}, n: {from: 1, before: 9}, at: {through: "${day}"}}
          checks:
            {min_rows: 2, max_change: 9%, repeated_files: allow, fresh: true, max_dropped: 1,
             max_filtered: 2, max_rejected: 3}
        b: {path: b.xlsx, sheet: Rates}
        c: {path: c.csv}
      from: a
      joins:
        - {table: b, on: [k], as_of: {left: at, from: f, within: 3 days}, strategy: broadcast}
        - table: c
          type: full
          on: [{left: k, right: id, how: number, left_prefix: X, right_decimal: ","}]
          compare: {all: true, except: [v], columns: [{left: n, right: m, within: 1%}]}
          checks: {max_unmatched_left: 1, max_unmatched_right: 2, cardinality: one-to-one, max_different: 3}
      output:
        {path: out, select: [_status, n as amount], skip_same: true, format: parquet, compression: zstd,
         timestamps: int96}
      """;

  private static JobSpec read(String text) {
    return JobFile.of("job", text).toJob(new Path("file:///"), Map.of(), null);
  }

  @Test
  void settingsOfRelease020KeepTheirFingerprints() {
    JobSpec job = read(JOB);

    assertThat(JobFingerprints.ofSettings(job, "inputs"))
        .isEqualTo("280bbee6eff3044e82ff224e86ceba7d");
    assertThat(JobFingerprints.ofSeries(job)).isEqualTo("fddd8394a1f8914ab2a0ab4e3ce8ac75");
    assertThat(JobFingerprints.ofLayout(job)).isEqualTo("c554227d9fa9e710d499ae3478371708");
  }

  @Test
  void laterSettingsKeepTheirs() {
    JobSpec job =
        read(
            JOB.replace("sheet: Rates", "merged_cells: fill, apostrophes: keep")
                .replace("latest: at", "latest: at, nulls: equal")
                .replace("left_prefix: X", "nulls: equal")
                .replace(
                    "type: date",
                    "type: timestamp, zone: UTC, zones: {BST: '+01:00'}, fraction: truncate")
                .replace("dd/MM/yy", "dd/MM/yy HH:mm z"));

    assertThat(JobFingerprints.ofSettings(job, "inputs"))
        .isEqualTo("ef3f35a886cb2007bc2bf651d5299538");
  }
}
