package tagjoin.ingest;

import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Change;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.text.Texts;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.ingest.scan.FileSurvey;
import tagjoin.plan.ClockAgainstMoment;
import tagjoin.plan.ColumnSources;
import tagjoin.plan.JoinStep;
import tagjoin.spec.Yaml;

/**
 * An INT96 timestamp from Hive or Impala is a time on the writer's clock. If that was the clock of
 * Paris, a comparison with moments in UTC would be an hour or two off. So unless the file notes
 * that its clock was UTC, the job must declare the zone.
 */
final class WriterClocks {
  private WriterClocks() {}

  static void refuseAgainstMoments(Survey survey, Function<String, List<SurveyedFile>> filesOf) {
    List<JoinStep> steps = survey.plan().joins();
    for (JoinStep step : steps) {
      for (ClockAgainstMoment pair : ClockAgainstMoment.allIn(step)) {
        ColumnSources.of(steps, step, pair.side(), pair.column())
            .forEach(
                source ->
                    refuseOtherZones(
                        pair,
                        source.table(),
                        survey.table(source.table()).columns().get(source.column()).name(),
                        filesOf.apply(source.table())));
      }
    }
  }

  private static void refuseOtherZones(
      ClockAgainstMoment pair, String table, String name, List<SurveyedFile> files) {
    for (SurveyedFile file : files) {
      for (FileSurvey.FileColumn column : file.survey().columns()) {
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
      ClockAgainstMoment pair, String table, String column, String file, @Nullable String clock) {
    Message zone = clock == null ? Message.of("UTC") : Message.ofValues(Yaml.scalar(clock));
    return TagjoinException.wrongJob(
        "%s pairs moments in UTC with '%s', which %s has on %s. Nothing was run. %s, %s.",
        pair.setting(),
        column,
        file,
        clock == null
            ? Message.of("a clock whose zone it does not name")
            : Message.of("the clock of %s", zone),
        clock == null ? "Declare that zone: if it is UTC" : "To compare them as moments",
        Change.ofTable(
                "types", Message.of("{%s: {type: timestamp, zone: %s}}", Yaml.scalar(column), zone))
            .after("give the table")
            .about(table));
  }
}
