package tagjoin.ingest.open;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.spec.yaml.JobFile;

class ChangedTypesTest {
  private static ColumnType type(String yaml) {
    String job =
        "{tables: {a: {path: a, types: {v: %s}}, b: {path: b}}, from: a, joins: [{table: b, on:"
            + " k}], output: {path: o}}";
    return JobFile.of("job", job.formatted(yaml))
        .toJob(new Path("/"), Map.of(), null)
        .table("a")
        .settings()
        .types()
        .get("v");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{type: date, pattern: dd/MM/yyyy} | 02/01/2026 | {type: date, pattern: MM/dd/yyyy} |"
            + " 01/02/2026",
        "{type: date, pattern: dd/MM/yyyy} | 02/01/2026 | date | 2026-01-02",
        "date | 2026-01-02 | timestamp | 2026-01-02",
        "timestamp | 2026-01-02 03:00:00 | {type: timestamp, zone: Europe/Paris} | 2026-01-02"
            + " 03:00:00Z",
        "timestamp | 2026-01-02 03:00:00 | {type: timestamp, zone: Europe/Paris, pattern: 'yyyyMMdd"
            + " HH'} | 20260102 04",
        "'decimal(6,3)' | 1.250 | {type: 'decimal(6,2)', decimal: ',', thousands: '.'} | 1,25",
        "integer | 007 | 'decimal(6,2)' | 007",
        "string | 007 | integer | 007",
        "{type: decimal, decimal: ','} | 1,50 | string | 1,50",
        "timestamp | 2026-01-02 03:00:00 | date | ",
        "timestamp | 2026-01-02 03:30:00 | {type: timestamp, pattern: 'yyyyMMdd HH'} | ",
        "'decimal(6,3)' | 1.255 | 'decimal(6,2)' | ",
        "string | seven | integer | "
      })
  void valueKeepsItsMeaningOrIsRefused(
      String stored, String value, String tonight, String converted) {
    ChangedTypes types =
        new ChangedTypes(
            List.of(type(stored), ColumnType.STRING),
            List.of(new Column("v", type(tonight)), Column.string("w")));

    Row row = types.convert(Row.of(List.of(value, "other")));

    assertThat(types.problem().isPresent()).isEqualTo(converted == null);
    assertThat(row.values()).containsExactly(converted == null ? value : converted, "other");
  }
}
