package tagjoin.cli.command;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.Exit;
import tagjoin.common.message.Message;
import tagjoin.common.message.Words;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.ingest.TableSurvey;
import tagjoin.join.StrategyChoice;
import tagjoin.pipeline.RunPlan;
import tagjoin.pipeline.hive.HiveTable;
import tagjoin.plan.JoinStep;
import tagjoin.plan.UniqueStep;
import tagjoin.plan.compare.ComparedColumn;
import tagjoin.plan.result.IngestedTable.FileGroup;
import tagjoin.runtime.Engine;
import tagjoin.spec.Condition;
import tagjoin.spec.JobSpec;
import tagjoin.spec.PartSettings;
import tagjoin.spec.Strategy;
import tagjoin.storage.Storage;
import tagjoin.validate.check.ReaderWarnings;

/** {@code tagjoin plan}. */
@Command(
    description = "Shows what a run would read and do. It writes nothing.",
    footer = {
      "  tagjoin plan nightly.yaml -p day=2026-01-31",
      "  tagjoin plan nightly.yaml -p day=2026-01-31 --ddl > table.sql"
    })
public final class PlanCommand implements Action {
  @Parameters(paramLabel = "JOB.yaml", description = "The job file.")
  private String file = "";

  @Mixin private final JobFileOptions job = new JobFileOptions();

  @Option(names = "--replace", description = "Plans a run with --replace.")
  private boolean replace;

  @Option(
      names = "--ddl",
      description =
          "Prints only the Hive table that reads the output, or the settings that stand in its"
              + " way.")
  private boolean ddl;

  @Mixin private final HadoopOptions hadoop = new HadoopOptions();

  @Override
  public Exit run(Terminal terminal) throws IOException {
    try (Engine engine = hadoop.openEngine(terminal)) {
      JobSpec spec = job.read(file, engine.conf());
      RunPlan plan = RunPlan.of(spec, replace, engine);
      List<Message> warnings = new ReaderWarnings(spec.output()).ofColumns(plan.columns());
      if (ddl) {
        new HiveTable(spec, plan.columns(), plan.out()).ddl().forEach(terminal::print);
        warnings.forEach(warning -> terminal.say("Warning: " + warning.text()));
      } else {
        terminal.print(
            "Job "
                + spec.name()
                + ", "
                + (engine.resources().isLocal() ? "in this process" : "on YARN"));
        print(plan, spec.output().parts(), terminal);
        Stream.concat(plan.survey().warnings().stream(), warnings.stream())
            .forEach(warning -> terminal.print("Warning: " + warning.text()));
      }
      return Exit.DONE;
    }
  }

  private static void print(RunPlan plan, PartSettings parts, Terminal terminal) {
    plan.survey().tables().forEach(table -> print(table, terminal));
    for (UniqueStep step : plan.survey().plan().uniques()) {
      terminal.print("");
      terminal.print(step.title());
      if (step.spec().takesLastFile()) {
        terminal.print(
            "  latest    "
                + step.latestFile()
                    .orElse("unknown: the names do not tell the order of the files"));
      }
    }
    for (JoinStep step : plan.steps()) {
      StrategyChoice choice = plan.choices().get(step.number() - 1);
      terminal.print("");
      terminal.print(step.title());
      terminal.print(
          "  strategy  "
              + choice.strategy()
              + ": "
              + choice.reason()
              + (step.spec().strategy() == Strategy.AUTO ? " (judged by file sizes)" : ""));
      if (step.compare() != null) {
        terminal.print(
            "  compares  "
                + Words.some(step.compared().stream().map(ComparedColumn::name).toList()));
      }
    }
    terminal.print("");
    terminal.print("Output " + Storage.show(plan.out()) + ", as " + parts.format());
    terminal.print("  columns   " + columns(parts.stored(plan.columns())));
    terminal.print("  " + plan.outlook());
  }

  private static void print(TableSurvey table, Terminal terminal) {
    terminal.print("");
    terminal.print(
        "Table "
            + table.spec().name()
            + ": "
            + Words.count(table.files().size(), "file")
            + ", "
            + Words.size(table.bytes()));
    for (FileGroup group : table.groups()) {
      terminal.print("  reads     " + group);
    }
    if (!table.skipped().isEmpty()) {
      terminal.print("  skips     " + Words.some(table.skipped()));
    }
    terminal.print("  columns   " + columns(table.columns()));
    if (!table.spec().conditions().isEmpty()) {
      terminal.print(
          "  filters   by "
              + Words.some(table.spec().conditions().stream().map(Condition::column).toList()));
    }
    if (!table.scan().otherColumns().isEmpty()) {
      terminal.print("  unused    " + Words.some(table.scan().otherColumns()));
    }
  }

  private static String columns(List<Column> columns) {
    return columns.stream()
        .map(
            column ->
                column.name()
                    + (column.type().equals(ColumnType.STRING) ? "" : " " + column.type()))
        .collect(joining(", "));
  }
}
