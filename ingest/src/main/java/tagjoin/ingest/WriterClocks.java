package tagjoin.ingest;

import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.text.Texts;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.plan.ColumnSources;
import tagjoin.plan.JoinStep;
import tagjoin.plan.LocalTimeAgainstInstant;
import tagjoin.spec.Yaml;

/**
 * Refuses to compare INT96 timestamps of an undeclared zone with instants. Hive and Impala write
 * INT96 in the writer's local time. If that was Paris time, a comparison with UTC would be an hour
 * or two off. So the job must declare the zone, unless the file records that it was UTC.
 */
final class WriterClocks {
  private WriterClocks() {}

  static void refuseAgainstMoments(
      SniffedInputs sniffed, Function<String, List<SniffedFile>> filesOf) {
    List<JoinStep> steps = sniffed.plan().joins();
    for (JoinStep step : steps) {
      for (LocalTimeAgainstInstant pair : LocalTimeAgainstInstant.allIn(step)) {
        for (ColumnSources.Source source :
            ColumnSources.of(steps, step, pair.side(), pair.column()).toList()) {
          refuseOtherZones(
              pair, source.table(), sniffed.nameOf(source), filesOf.apply(source.table()));
        }
      }
    }
  }

  private static void refuseOtherZones(
      LocalTimeAgainstInstant pair, String table, String name, List<SniffedFile> files) {
    for (SniffedFile file : files) {
      for (FileSchema.FileColumn column : file.schema().columns()) {
        if (column.type().kind() == Kind.INT96
            && !column.allNull()
            && !ZoneOffset.UTC.getId().equals(column.clock())
            && Texts.caseless(column.name()).equals(Texts.caseless(name))) {
          throw refusal(pair, table, name, file.file().name(), column.clock());
        }
      }
    }
  }

  private static TagjoinException refusal(
      LocalTimeAgainstInstant pair,
      String table,
      String column,
      String file,
      @Nullable String clock) {
    Message zone = clock == null ? Message.of("UTC") : Message.ofValues(Yaml.scalar(clock));
    return TagjoinException.wrongJob(
        "%s compares UTC timestamps with '%s', which %s stores as %s. Nothing was run. %s, %s.",
        pair.setting(),
        column,
        file,
        clock == null
            ? Message.of("local time in an unnamed zone")
            : Message.of("local time in %s", zone),
        clock == null ? "Declare that zone: if it is UTC" : "To compare them as instants",
        SettingChange.ofTable(
                "types", Message.of("{%s: {type: timestamp, zone: %s}}", Yaml.scalar(column), zone))
            .after("give the table")
            .about(table));
  }
}
