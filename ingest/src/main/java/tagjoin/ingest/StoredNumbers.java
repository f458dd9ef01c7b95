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
 * Refuses a key that declares a decimal comma on a workbook or JSON table. Numbers that those
 * formats store are read with a decimal point, so such a key would turn a stored 1.234 into 1234.
 * Marks declared under {@code types} are safe, because ingest can tell a stored number from text.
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
          String column = sniffed.nameOf(misread.get());
          throw TagjoinException.wrongJob(
              "%s: Table '%s' may store '%s' as numbers, which the key's decimal and thousands"
                  + " settings would misread. Remove those settings from the key, and %s.",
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
