package tagjoin.formats.parquet.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.text.Moment;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.data.value.MomentCodec;
import tagjoin.spec.NameValues;

/** Hive 3 and Spark themselves write these in the system tests. */
class WriterTimesTest {
  @ParameterizedTest
  @CsvSource({
    "writer.time.zone=Europe/Paris, INT96, 2026-01-30 23:00:00, 2026-01-31 00:00:00",
    "writer.time.zone=Europe/Paris, INT96, 1500-02-28 23:50:39, 1500-03-01 00:00:00",
    "writer.time.zone=PST, INT96, 2026-07-01 07:00:00, 2026-07-01 00:00:00",
    "writer.time.zone=UTC writer.zone.conversion.legacy=false, INT96, 0000-12-30 10:00:00,"
        + " 0001-01-01 10:00:00",
    "writer.time.zone=Europe/Paris writer.zone.conversion.legacy=true, INT96, 1800-01-01 23:00:00,"
        + " 1800-01-02 00:00:00",
    "writer.time.zone=GMT+8:00, INT96, 2026-07-01 00:00:00, 2026-07-01 08:00:00",
    "writer.time.zone=-3:5, INT96, 2026-07-01 03:05:00, 2026-07-01 00:00:00",
    "writer.date.proleptic=false, DATE, 1582-10-14, 1582-10-04",
    "writer.date.proleptic=true, DATE, 1582-10-14, 1582-10-14",
    "org.apache.spark.version=2.4.8, DATE, 0000-12-30, 0001-01-01",
    "org.apache.spark.version=2.4.8, DATE, 1582-10-15, 1582-10-15",
    "org.apache.spark.version=2.4.8, DATE, 1000-03-06, 1000-03-01",
    "org.apache.spark.sql.parquet.row.metadata={}, DATE, 0000-12-30, 0001-01-01",
    "org.apache.spark.version=3.0.3, DATE, 0000-12-30, 0000-12-30",
    "org.apache.spark.version=3.0.3, UTC_INT96, 0000-12-30 00:00:00, 0001-01-01 00:00:00",
    "org.apache.spark.version=3.5.1, UTC_INT96, 0000-12-30 00:00:00, 0000-12-30 00:00:00",
    "org.apache.spark.version=3.5.1 org.apache.spark.legacyINT96="
        + " org.apache.spark.timeZone=Europe/Paris, UTC_INT96, 1800-01-01 23:00:00, 1800-01-01"
        + " 23:50:39",
    "org.apache.spark.version=3.5.1 org.apache.spark.timeZone=Europe/Paris, UTC_INT96, 2026-01-30"
        + " 23:00:00, 2026-01-30 23:00:00"
  })
  void valueIsWhatItsWriterMeant(String notes, Kind kind, String stored, String meant) {
    WriterTimes times =
        new WriterTimes("parquet-mr version 1.10.0", "t", NameValues.decode("notes", notes));
    ColumnType type = ColumnType.of(kind);

    assertThat(asMeant(times, type, stored)).isEqualTo(meant);
  }

  @ParameterizedTest
  @EnumSource(names = {"INT96", "UTC_INT96"})
  void ourOwnFilesKeepTheKind(Kind kind) {
    Map<String, String> notes =
        WriterTimes.notesFor(List.of(new Column("at", ColumnType.of(kind))));

    assertThat(new WriterTimes("parquet-mr version 1.18.0", "t", notes).int96Kind())
        .isEqualTo(kind);
    assertThat(new WriterTimes("impala version 3.4.0", "t", Map.of()).int96Kind())
        .isEqualTo(Kind.INT96);
  }

  @ParameterizedTest
  @CsvSource({
    "1.8.1 (build 4aba4da), hive_schema, 0001-01-01",
    "1.5.0-cdh5.16.2, hive_schema, 0001-01-01",
    "1.10.0 (build 031a665), hive_schema, 0000-12-30",
    "1.8.1 (build 4aba4da), orders, 0000-12-30"
  })
  void hiveWithoutNotesCountsInTheOldCalendar(String version, String schema, String meant) {
    WriterTimes times = new WriterTimes("parquet-mr version " + version, schema, Map.of());
    ColumnType date = ColumnType.of(Kind.DATE);

    assertThat(asMeant(times, date, "0000-12-30")).isEqualTo(meant);
  }

  private static String asMeant(WriterTimes times, ColumnType type, String stored) {
    MomentCodec codec = new MomentCodec(type);
    Bytes text = Bytes.of(stored);
    assertThat(codec.parse(text.array(), 0, text.length())).isTrue();
    if (times.asMeant(type) != null) {
      codec.set(new Moment().set(times.asMeant(type).apply(codec.moment().toDateTime())));
    }
    return codec.toString();
  }
}
