package tagjoin.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tagjoin.api.RunOptions;
import tagjoin.api.RunResult.Audience;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Phrases;
import tagjoin.pipeline.keys.KeyGuesses;
import tagjoin.runtime.Engine;
import tagjoin.spec.FileFormat;

/** The options that {@code join} and {@code diff} share, and their run. */
final class TwoTables {
  /** The help for the two tables. Each command declares them itself, under its own labels. */
  static final String LEFT_HELP =
      "A file, folder, glob or pipe, or - for standard input: the table 'left'.";

  static final String RIGHT_HELP = "The table 'right'.";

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
      converter = FormatByName.class,
      completionCandidates = FormatByName.class,
      description = "csv, tsv, parquet or xlsx. By default the extension of --out, or else csv.")
  private @Nullable FileFormat format;

  @Option(
      names = "--print-job",
      description =
          "Prints the equivalent job file, and runs nothing. That job publishes a folder, and"
              + " blocks on an empty table.")
  private boolean printJob;

  @Mixin private final RunFlags options = new RunFlags();

  ExitCode run(String left, String right, OneJoin command, Terminal terminal) throws IOException {
    options.job.refuseWork();
    Delivery delivery = new Delivery(options.job.out(), format, options.replace(), terminal);
    CommandJob line =
        new CommandJob(command, left, right, on, settings, options.job.params(), delivery);
    if (printJob && line.hasAKey()) {
      String here = terminal.outIsIn(Path.of("")) ? "" : options.currentFolder();
      terminal.out().print(line.toPrint(here));
      return ExitCode.DONE;
    }
    return options.run(
        CommandJob.NAME,
        session -> {
          if (!line.hasAKey()) {
            try (Engine engine = options.hadoop.openEngine(terminal)) {
              throw KeyHint.tell(
                  new KeyGuesses(line.withAnyKey(), command.isDiff(), engine), terminal);
            }
          }
          JobFileOptions.Parsed job = line.toRun(delivery.folder(session));
          delivery.check(job.spec(), !command.isDiff());
          return job;
        },
        RunOptions.DEFAULT.withoutHistory(),
        terminal,
        Audience.COMMAND,
        (result, session) -> {
          try (delivery) {
            Optional<String> wrote = delivery.deliver(result, command::result, session.conf());
            terminal.tell(
                result,
                delivery.keepsTheFolder() ? Audience.COMMAND : Audience.COMMAND_WITHOUT_FOLDER);
            wrote.ifPresent(terminal::say);
          }
          return result.problems().isEmpty()
              ? command.conclude(result.report(), terminal)
              : ExitCode.of(result.exitCode());
        });
  }

  static final class FormatByName
      implements CommandLine.ITypeConverter<FileFormat>, Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return FileFormat.Use.ONE_FILE.formats().stream().map(FileFormat::toString).iterator();
    }

    @Override
    public FileFormat convert(String word) {
      List<FileFormat> formats = FileFormat.Use.ONE_FILE.formats();
      FileFormat format = EnumUtils.getEnumIgnoreCase(FileFormat.class, word);
      if (format == null || !formats.contains(format)) {
        throw new CommandLine.TypeConversionException(
            "expected one of " + formats + ", not " + Phrases.quoted(word));
      }
      return format;
    }
  }
}
