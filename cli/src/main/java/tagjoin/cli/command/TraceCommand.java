package tagjoin.cli.command;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tagjoin.api.Tagjoin;
import tagjoin.api.TraceQuery;
import tagjoin.api.TracedRows;
import tagjoin.cli.export.Printout;
import tagjoin.cli.terminal.HadoopLog;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.runtime.ScratchFolder;
import tagjoin.spec.DatedPath;
import tagjoin.spec.FileFormat;

/** {@code tagjoin trace}. */
@Command(
    description =
        "Says what became of a row. It looks through the parts and receipts of every night, and"
            + " prints each row that has the values, with its night, its fate, and its file and"
            + " line.",
    footer = {
      "  tagjoin trace nightly.yaml order_id=1042",
      "  tagjoin trace warehouse/orders customer_id=C-17 country=DE --from 2026-01-01"
    })
public final class TraceCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = NightsOptions.LABEL, description = NightsOptions.HELP)
  private String where = "";

  @Mixin private final NightsOptions nights = new NightsOptions();

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "COLUMN=VALUE",
      description = "A row must have all these values.")
  private List<String> conditions = new ArrayList<>();

  @Option(names = "--from", paramLabel = "DATE", description = "The first night to search.")
  private @Nullable String from;

  @Option(names = "--through", paramLabel = "DATE", description = "The last night to search.")
  private @Nullable String through;

  @Mixin private final HadoopOptions hadoop = new HadoopOptions();

  @Override
  public ExitCode run(Terminal terminal) throws IOException {
    TraceQuery query =
        TraceQuery.of(values())
            .from(dateOf("--from", from, LocalDate.MIN))
            .through(dateOf("--through", through, LocalDate.MAX));
    try (Interruption interruption = new Interruption();
        ScratchFolder scratch = ScratchFolder.create();
        HadoopLog log = new HadoopLog(scratch.folder().resolve("hadoop.log"), terminal.verbose())) {
      Tagjoin tagjoin = hadoop.tagjoin(terminal.progress(interruption::hasCome));
      try (TracedRows found =
          nights.read(
              where,
              hadoop.conf(),
              job -> tagjoin.trace(job, query),
              (folder, params) -> tagjoin.trace(folder, params, query))) {
        Printout.print(found.rows(), FileFormat.CSV, terminal);
        found.rows().notices().forEach(terminal::say);
        if (found.rows().count() == 0) {
          terminal.say(
              "No row that was searched has "
                  + (conditions.size() == 1 ? "that value." : "those values."));
        }
      }
    }
    return ExitCode.DONE;
  }

  private Map<String, String> values() {
    Map<String, String> values = new LinkedHashMap<>();
    for (String condition : conditions) {
      int equals = condition.indexOf('=');
      if (equals < 1) {
        throw TagjoinException.wrongJob(
            "%s is not COLUMN=VALUE, as in order_id=1042.", Phrases.quoted(condition));
      }
      if (values.put(condition.substring(0, equals), condition.substring(equals + 1)) != null) {
        throw TagjoinException.wrongJob(
            "'%s' is given twice, and a row must have all the values. Trace one at a time.",
            condition.substring(0, equals));
      }
    }
    return values;
  }

  private static LocalDate dateOf(String option, @Nullable String written, LocalDate byDefault) {
    return written == null
        ? byDefault
        : DatedPath.read(written)
            .orElseThrow(
                () ->
                    TagjoinException.wrongJob(
                        "%s takes a date such as 2026-01-31, not %s.",
                        option, Phrases.quoted(written)));
  }
}
