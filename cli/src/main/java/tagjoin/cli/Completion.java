package tagjoin.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the package's completion script for bash and zsh. The build runs it. */
public final class Completion {
  private Completion() {}

  public static void main(String[] args) throws IOException {
    Files.writeString(
        Path.of(args[0]), picocli.AutoComplete.bash("tagjoin", Main.withAllCommands()));
  }
}
