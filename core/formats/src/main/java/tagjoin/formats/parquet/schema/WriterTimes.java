package tagjoin.formats.parquet.schema;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tagjoin.data.text.Moment;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;

/**
 * Works out what a file's writer meant by its dates and timestamps, from the notes (key-value
 * metadata) in the footer. Hive in Paris stores midnight as 23:00 and notes its zone. Spark 2
 * stores 0001-01-01 as the day that java.time calls 0000-12-30; see {@link OldCalendar}.
 */
public final class WriterTimes {
  private static final String HIVE_ZONE = "writer.time.zone";
  private static final String HIVE_GREGORIAN_DATES = "writer.date.proleptic";

  /** Hive 4 always writes this one. If it is true, the zone's offsets are java.util's. */
  private static final String HIVE_OLD_OFFSETS = "writer.zone.conversion.legacy";

  private static final String SPARK_VERSION = "org.apache.spark.version";
  private static final String SPARK_SCHEMA = "org.apache.spark.sql.parquet.row.metadata";
  private static final String SPARK_ZONE = "org.apache.spark.timeZone";
  private static final String SPARK_OLD_DATES = "org.apache.spark.legacyDateTime";
  private static final String SPARK_OLD_INT96 = "org.apache.spark.legacyINT96";

  /** Hive before 3.1 leaves no note. It is known by its schema's name and its parquet-java. */
  private static final String HIVE_SCHEMA = "hive_schema";

  private static final Pattern BEFORE_HIVE_3_1 = Pattern.compile("parquet-mr version 1\\.\\d\\..*");

  private final boolean byDuckDb;
  private final Kind int96Kind;
  private final ZoneId zone;
  private final @Nullable String unknownZone;
  private final boolean hiveZone;
  private final boolean hiveSchema;
  private final boolean oldDates;
  private final boolean oldTimestamps;
  private final boolean oldInt96;
  private final boolean oldOffsets;

  public WriterTimes(@Nullable String createdBy, String schemaName, Map<String, String> notes) {
    // Early versions of Spark 2 note only their schema.
    String spark =
        notes.getOrDefault(SPARK_VERSION, notes.containsKey(SPARK_SCHEMA) ? "2.0" : null);
    boolean byJava = createdBy != null && createdBy.startsWith("parquet-mr");
    byDuckDb = createdBy != null && createdBy.startsWith("DuckDB");
    // This is Hive's own rule.
    int96Kind = byJava && !notes.containsKey(HIVE_ZONE) ? Kind.UTC_INT96 : Kind.INT96;
    // Where Spark notes no zone it takes the reader's, but our result must not depend on the
    // machine.
    String noted = notes.getOrDefault(HIVE_ZONE, notes.getOrDefault(SPARK_ZONE, "UTC"));
    Optional<ZoneId> known = zoneOf(noted);
    zone = known.orElse(ZoneOffset.UTC);
    unknownZone = known.isPresent() ? null : noted;
    oldTimestamps =
        spark != null && (spark.matches("[12]\\..*") || notes.containsKey(SPARK_OLD_DATES));
    hiveSchema = schemaName.equals(HIVE_SCHEMA);
    boolean byOldHive =
        hiveSchema
            && createdBy != null
            && BEFORE_HIVE_3_1.matcher(createdBy).matches()
            && !notes.containsKey(HIVE_GREGORIAN_DATES);
    oldDates = oldTimestamps || byOldHive || "false".equals(notes.get(HIVE_GREGORIAN_DATES));
    oldInt96 =
        spark == null
            ? byOldHive || notes.containsKey(HIVE_OLD_OFFSETS)
            : spark.matches("([12]|3\\.0)\\..*") || notes.containsKey(SPARK_OLD_INT96);
    oldOffsets = "true".equals(notes.get(HIVE_OLD_OFFSETS));
    hiveZone = notes.containsKey(HIVE_ZONE);
  }

  /** Spark notes a zone as its user spelt it, and takes hours or minutes of one digit: GMT+8:00. */
  private static Optional<ZoneId> zoneOf(String noted) {
    String padded = noted.replaceFirst("(?<=[+-])(?=\\d:)", "0").replaceFirst(":(?=\\d$)", ":0");
    try {
      return Optional.of(ZoneId.of(padded, ZoneId.SHORT_IDS));
    } catch (DateTimeException unknown) {
      return Optional.empty();
    }
  }

  /**
   * The zone of this type's local times, if the writer noted it. A note of UTC counts only if Hive
   * wrote it: tagjoin notes UTC for times of any zone, so that Hive leaves the values as they are.
   */
  public Optional<String> clockOf(ColumnType type) {
    return type.kind() == Kind.INT96
            && hiveZone
            && (hiveSchema || !zone.normalized().equals(ZoneOffset.UTC))
        ? Optional.of(zone.normalized().getId())
        : Optional.empty();
  }

  /** The noted zone, if values of this type depend on it and Java does not know it. */
  public Optional<String> unknownZoneOf(ColumnType type) {
    boolean matters =
        (type.kind() == Kind.UTC_TIMESTAMP && oldTimestamps)
            || (type.kind() == Kind.UTC_INT96 && oldInt96)
            || (type.kind() == Kind.INT96 && hiveZone);
    return Optional.ofNullable(matters ? unknownZone : null);
  }

  /**
   * The stored number that stands for infinity in this type, or 0 for none. Its negative stands for
   * -infinity. In nanoseconds it is also a moment in 2262, which pandas uses as such.
   */
  public long infinityOf(ColumnType type) {
    if (type.kind() == Kind.DATE) {
      return Integer.MAX_VALUE;
    }
    boolean isTimestamp = type.kind() == Kind.TIMESTAMP || type.kind() == Kind.UTC_TIMESTAMP;
    return isTimestamp && (byDuckDb || type.scale() < Moment.NANO_DIGITS) ? Long.MAX_VALUE : 0;
  }

  /** The notes under which Hive takes our values as they are. It shifts only moments in UTC. */
  public static Map<String, String> notesFor(List<Column> columns) {
    Map<String, String> notes = new TreeMap<>(Map.of(HIVE_GREGORIAN_DATES, "true"));
    if (columns.stream().anyMatch(column -> column.type().kind() == Kind.INT96)) {
      notes.put(HIVE_ZONE, "UTC");
    }
    return notes;
  }

  Kind int96Kind() {
    return int96Kind;
  }

  /**
   * Converts a date or timestamp as it is stored to the one that its writer meant. Null if the two
   * are the same for every value of the type.
   */
  public @Nullable UnaryOperator<LocalDateTime> asMeant(ColumnType type) {
    if (type.kind() == Kind.DATE && oldDates) {
      return stored -> OldCalendar.dateOf(stored.toLocalDate().toEpochDay()).atStartOfDay();
    }
    if ((type.kind() == Kind.UTC_TIMESTAMP && oldTimestamps)
        || (type.kind() == Kind.UTC_INT96 && oldInt96)) {
      return stored -> OldCalendar.momentOf(stored, zone);
    }
    return type.kind() == Kind.INT96 && hiveZone ? this::onHivesClock : null;
  }

  private LocalDateTime onHivesClock(LocalDateTime stored) {
    if (oldOffsets) {
      return OldCalendar.clockOf(stored, zone);
    }
    LocalDateTime utc = oldInt96 ? OldCalendar.clockOf(stored, ZoneOffset.UTC) : stored;
    return LocalDateTime.ofInstant(utc.toInstant(ZoneOffset.UTC), zone);
  }
}
