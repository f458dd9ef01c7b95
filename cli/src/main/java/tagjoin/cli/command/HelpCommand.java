package tagjoin.cli.command;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;

/** {@code tagjoin help}. picocli's own goes only one level down. */
@Command(
    description = "Shows the help of a command.",
    footer = {"  tagjoin help run", "  tagjoin help oozie schedule"})
public final class HelpCommand implements Subcommand {
  @Parameters(arity = "0..*", paramLabel = "COMMAND", description = "By default tagjoin itself.")
  private List<String> words = new ArrayList<>();

  @Spec private @Nullable CommandSpec spec;

  @Override
  public ExitCode run(Terminal terminal) {
    CommandLine command = requireNonNull(spec).root().commandLine();
    for (String word : words) {
      Map<String, CommandLine> known = command.getSubcommands();
      CommandLine next = known.get(word);
      if (next == null) {
        throw TagjoinException.wrongJob(
            "'%s' has no command '%s'. %s",
            command.getCommandSpec().qualifiedName(),
            word,
            Phrases.didYouMean(word, known.keySet()));
      }
      command = next;
    }
    command.usage(command.getOut());
    return ExitCode.DONE;
  }
}
