package tagjoin.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tagjoin.cli.export.Format;
import tagjoin.cli.terminal.SummaryPrinter;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.Exit;
import tagjoin.common.message.Message;
import tagjoin.pipeline.keys.KeyGuesses;
import tagjoin.spec.JobSpec;

/** The options that {@code join} and {@code diff} share, and their run. */
final class TwoTables {

  @Option(
      names = "--on",
      split = ",",
      paramLabel = "KEY",
      description =
          "LEFT[=RIGHT][:HOW], where HOW is text, exact, number, date, or a chain of"
              + " ignore-accents, ignore-case, ignore-punctuation and ignore-leading-zeros. Without"
              + " it, likely keys are suggested.")
  private List<String> on = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description =
          "Any setting of the job, under tables.left, tables.right, joins.0 or output. A value in"
              + " brackets, braces or quotes is YAML.")
  private List<String> settings = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "csv, tsv, parquet or xlsx. By default that of --out's name, or else csv.")
  private @Nullable Format format;

  @Option(
      names = "--print-job",
      description =
          "Prints the job file that it stands for, and runs nothing. That job publishes a folder,"
              + " and blocks on an empty table.")
  private boolean printJob;

  @Mixin private final RunOptions options = new RunOptions();

  Exit run(String left, String right, OneJoin command, Terminal terminal) throws IOException {
    Delivery delivery = new Delivery(options.job.out(), format, options.replace(), terminal);
    CommandJob line =
        new CommandJob(command, left, right, on, settings, options.job.params(), delivery);
    if (printJob && line.hasAKey()) {
      terminal
          .out()
          .print(line.toPrint(terminal.outIsIn(Path.of("")) ? "" : options.currentFolder()));
      return Exit.DONE;
    }
    return options.run(
        CommandJob.NAME,
        engine -> {
          if (!line.hasAKey()) {
            throw KeyHint.tell(
                new KeyGuesses(line.withAnyKey(), command.isOneToOne(), engine), terminal);
          }
          JobSpec job = line.toRun(delivery.folder(engine));
          delivery.check(job, command.printsItsOutput());
          return job;
        },
        RunOptions.Runner.ONCE,
        terminal,
        Message::forCommand,
        (outcome, engine) -> {
          try (delivery) {
            Optional<String> wrote = delivery.deliver(outcome, command::result, engine);
            new SummaryPrinter(terminal, outcome, Message::forCommand)
                .print(delivery.keepsTheFolder());
            wrote.ifPresent(terminal::say);
          }
          return outcome.exit() == Exit.DONE
              ? command.conclude(outcome.report(), terminal)
              : outcome.exit();
        });
  }
}
