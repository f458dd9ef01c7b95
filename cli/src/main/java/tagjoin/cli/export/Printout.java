package tagjoin.cli.export;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import tagjoin.api.Rows;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.Phrases;
import tagjoin.data.row.Row;
import tagjoin.formats.csv.CsvWriter;
import tagjoin.spec.FileFormat;

/** Prints rows on standard output. */
public final class Printout {
  private Printout() {}

  /**
   * Prints the rows. On a terminal, control characters in values are escaped, since it would obey
   * them.
   */
  public static void print(Rows table, FileFormat format, Terminal terminal) throws IOException {
    if (!terminal.outIsATerminal()) {
      terminal.stream(stdout -> table.writeTo(stdout, format.toString()));
      return;
    }
    terminal.stream(
        stdout -> {
          try (CsvWriter csv = new CsvWriter(stdout, format.delimiter(), "")) {
            IOConsumer<List<String>> shown = values -> csv.accept(escaped(values));
            shown.accept(table.header());
            table.forEach(shown.asConsumer());
          } catch (UncheckedIOException e) {
            throw e.getCause();
          }
        });
  }

  private static Row escaped(List<String> values) {
    return Row.of(
        values.stream().map(value -> value.isEmpty() ? null : Phrases.visible(value)).toList());
  }
}
