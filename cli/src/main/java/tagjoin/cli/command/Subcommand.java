package tagjoin.cli.command;

import java.io.IOException;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;

/** A command that does something, as opposed to one that only has subcommands. */
public interface Subcommand {
  ExitCode run(Terminal terminal) throws IOException;
}
