package tagjoin.cli.command;

import java.io.IOException;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.Exit;

/** A command that does something, as opposed to one that only has subcommands. */
public interface Subcommand {
  Exit run(Terminal terminal) throws IOException;
}
