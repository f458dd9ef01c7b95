package tagjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.util.VersionInfo;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tagjoin.api.Tagjoin;
import tagjoin.cli.command.CleanCommand;
import tagjoin.cli.command.DiffCommand;
import tagjoin.cli.command.HelpCommand;
import tagjoin.cli.command.HistoryCommand;
import tagjoin.cli.command.JoinCommand;
import tagjoin.cli.command.NamelessUser;
import tagjoin.cli.command.PlanCommand;
import tagjoin.cli.command.ReportCopy;
import tagjoin.cli.command.RunCommand;
import tagjoin.cli.command.ShowCommand;
import tagjoin.cli.command.StageCommand;
import tagjoin.cli.command.Subcommand;
import tagjoin.cli.command.TraceCommand;
import tagjoin.cli.command.VerifyCommand;
import tagjoin.cli.oozie.OozieCommand;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.TagjoinException;

/**
 * The entry point of the {@code tagjoin} command. It parses the arguments with picocli, runs the
 * chosen {@link Subcommand}, and turns a failure into a message and an exit code.
 */
@Command(
    name = "tagjoin",
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    usageHelpAutoWidth = true,
    sortOptions = false,
    description =
        "Joins tables from CSV, fixed width, Parquet, ORC, workbooks, JSON Lines and Iceberg on"
            + " Hadoop, accounts for every row, and publishes only what it has checked.",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Published, or already published from the same inputs and settings",
      "1:Something broke: a disk, the cluster, a bug",
      "2:The command or the job is wrong",
      "3:The data failed a check, or diff --fail found a difference",
      "130:Stopped by Ctrl-C; a rerun resumes after the last finished stage",
      "141:The reader of the standard output closed it early"
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  tagjoin run conf/examples/emp-dept.yaml",
      "  tagjoin join orders.csv customers.csv --on customer_id=id --type left",
      "  tagjoin diff yesterday.csv today.csv --on id"
    })
public final class Main {
  /** What a shell reports for any program whose reader has gone, as after "| head". */
  private static final int CLOSED_PIPE = 141;

  private static final Map<String, Supplier<Object>> COMMANDS = commands();

  // picocli's standard help options take their names from variables. Variable interpolation is off
  // here, so that a user's ${...} is left as it is.
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      order = 101,
      description = "Show this help.")
  @SuppressWarnings("UnusedVariable") // picocli acts on it.
  private boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      order = 102,
      description = "Show the versions of tagjoin, Hadoop and Java.")
  @SuppressWarnings("UnusedVariable") // picocli acts on it.
  private boolean version;

  @Option(
      names = "--verbose",
      scope = CommandLine.ScopeType.INHERIT,
      order = 100,
      description = "Show Hadoop's log, and the stack trace of a failure.")
  private boolean verbose;

  private static Map<String, Supplier<Object>> commands() {
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("run", RunCommand::new);
    commands.put("join", JoinCommand::new);
    commands.put("diff", DiffCommand::new);
    commands.put("plan", PlanCommand::new);
    commands.put("stage", StageCommand::new);
    commands.put("show", ShowCommand::new);
    commands.put("history", HistoryCommand::new);
    commands.put("trace", TraceCommand::new);
    commands.put("verify", VerifyCommand::new);
    commands.put("clean", CleanCommand::new);
    commands.put("oozie", OozieCommand::new);
    commands.put("help", HelpCommand::new);
    return commands;
  }

  public static void main(String[] args) {
    if (args.length > 0 && Set.of("run", "join", "diff", "stage").contains(args[0])) {
      Preloader.start();
    }
    System.exit(execute(Terminal.system(), args));
  }

  /** Runs a command, and returns its exit code. */
  public static int execute(Terminal terminal, String... args) {
    Main main = new Main();
    CommandLine line =
        commandLine(
            main,
            args.length > 0 && COMMANDS.containsKey(args[0]) && !args[0].equals("help")
                ? Set.of(args[0])
                : COMMANDS.keySet());
    int exit =
        line.setOut(new PrintWriter(terminal.out(), true, UTF_8))
            .setErr(new PrintWriter(terminal.err(), true, UTF_8))
            .setParameterExceptionHandler((e, given) -> refuse(e, List.of(given), terminal))
            .setExecutionStrategy(parsed -> main.execute(parsed, terminal))
            .execute(args);
    return exit == ExitCode.DONE.code() && terminal.out().checkError()
        ? afterLostOutput(terminal)
        : exit;
  }

  private static int afterLostOutput(Terminal terminal) {
    if (terminal.outIsAPipe()) {
      return CLOSED_PIPE;
    }
    terminal.say(Terminal.CANNOT_PRINT);
    return ExitCode.BROKEN.code();
  }

  /**
   * Builds the parser with only the {@code wanted} subcommands, since reading a command's
   * annotations adds to the start-up time.
   */
  static CommandLine commandLine(Main main, Set<String> wanted) {
    CommandLine line = new CommandLine(main);
    wanted.forEach(name -> line.addSubcommand(name, requireNonNull(COMMANDS.get(name)).get()));
    return line.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setInterpolateVariables(false);
  }

  static CommandLine withAllCommands() {
    return commandLine(new Main(), COMMANDS.keySet());
  }

  private int execute(CommandLine.ParseResult parsed, Terminal terminal) {
    Integer helped = CommandLine.executeHelpRequest(parsed);
    if (helped != null) {
      return helped;
    }
    List<CommandLine> path = parsed.asCommandLineList();
    CommandLine chosen = path.get(path.size() - 1);
    if (!(chosen.getCommand() instanceof Subcommand action)) {
      chosen.usage(chosen.getErr());
      return ExitCode.WRONG_JOB.code();
    }
    Terminal session = verbose ? terminal.asVerbose() : terminal;
    return TagjoinException.explaining(
            () -> {
              NamelessUser.logIn();
              return action.run(session);
            },
            failure -> {
              session.say(failure.message().text());
              session.trace(failure);
              return failure.exit();
            })
        .code();
  }

  private static int refuse(
      CommandLine.ParameterException wrong, List<String> args, Terminal terminal) {
    terminal.say(String.valueOf(wrong.getMessage()));
    if (wrong instanceof CommandLine.UnmatchedArgumentException unknown
        && !unknown.getSuggestions().isEmpty()) {
      terminal.say("Did you mean " + unknown.getSuggestions().get(0) + "?");
    }
    terminal.say("See '" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    try {
      ReportCopy.afterWrongCommand(args, String.valueOf(wrong.getMessage()));
    } catch (IOException | RuntimeException e) {
      terminal.say(TagjoinException.from(e).message().text());
    }
    return ExitCode.WRONG_JOB.code();
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "tagjoin " + Tagjoin.version(),
        "Hadoop " + VersionInfo.getVersion() + ", Java " + Runtime.version()
      };
    }
  }
}
