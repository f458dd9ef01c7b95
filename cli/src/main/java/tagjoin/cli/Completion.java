package tagjoin.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Writes the package's completion script for bash and zsh. The build runs it. */
public final class Completion {
  private Completion() {}

  public static void main(String[] args) throws IOException {
    CommandLine line = Main.withAllCommands();
    CommandSpec help = requireNonNull(line.getSubcommands().get("help")).getCommandSpec();
    PositionalParamSpec words = help.positionalParameters().get(0);
    help.remove(words)
        .addPositional(
            words.toBuilder().completionCandidates(line.getSubcommands().keySet()).build());
    // picocli turns the shell's own completion of file names off unless an argument is a File, and
    // ours may be Hadoop's URIs.
    Files.writeString(
        Path.of(args[0]),
        AutoComplete.bash("tagjoin", line).replace("compopt +o default", "compopt -o default"));
  }
}
