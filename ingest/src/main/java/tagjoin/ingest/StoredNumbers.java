package tagjoin.ingest;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.plan.ColumnSources;
import tagjoin.plan.JoinStep;
import tagjoin.spec.Side;
import tagjoin.spec.Yaml;

/**
 * A workbook's or JSON's own numbers are read with a point, so a key with a decimal comma would
 * make 1234 of a stored 1.234. Marks under {@code types} are safe, since ingest knows number from
 * text.
 */
final class StoredNumbers {
  private StoredNumbers() {}

  static void refuseKeysWithMarks(
      SniffedInputs sniffed, Function<String, List<SniffedFile>> filesOf) {
    List<JoinStep> steps = sniffed.plan().joins();
    for (JoinStep step : steps) {
      for (Side side : Side.BOTH) {
        Optional<ColumnSources.Source> misread =
            Stream.concat(
                    step.input(side).key().stream(),
                    step.compared().stream().map(column -> column.part(side)))
                .filter(part -> part.notation().decimal() != '.')
                .flatMap(part -> ColumnSources.of(steps, step, side, part.column()))
                .filter(
                    source ->
                        filesOf.apply(source.table()).stream()
                            .anyMatch(file -> file.has(FileSchema.Trait.STORED_NUMBERS)))
                .findFirst();
        if (misread.isPresent()) {
          String column =
              sniffed.table(misread.get().table()).columns().get(misread.get().column()).name();
          throw TagjoinException.wrongJob(
              "%s: Table '%s' may store '%s' as numbers, which a key's marks would misread. Take"
                  + " them off the key, and %s.",
              step.spec().place(),
              misread.get().table(),
              column,
              SettingChange.ofTable(
                      "types",
                      "{"
                          + Yaml.scalar(column)
                          + ": {type: decimal, decimal: \",\", thousands: \".\"}}")
                  .after("give the table")
                  .about(misread.get().table()));
        }
      }
    }
  }
}
