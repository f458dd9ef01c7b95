package tagjoin.cli.export;

import java.io.IOException;
import java.util.function.UnaryOperator;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.Words;
import tagjoin.data.row.Row;
import tagjoin.formats.csv.CsvWriter;
import tagjoin.pipeline.receipts.Listing;

/** Prints a listing as CSV. */
public final class Printout {
  private Printout() {}

  /** A terminal would obey the control characters in a value, so there they are spelt out. */
  public static void print(Listing table, char delimiter, Terminal terminal) throws IOException {
    UnaryOperator<Row> shown =
        terminal.outIsATerminal()
            ? row ->
                Row.of(
                    row.values().stream()
                        .map(value -> value.isEmpty() ? null : Words.visible(value))
                        .toList())
            : UnaryOperator.identity();
    terminal.stream(
        stdout -> {
          try (CsvWriter csv = new CsvWriter(stdout, delimiter, "")) {
            csv.accept(shown.apply(Row.of(table.header())));
            table.read(row -> csv.accept(shown.apply(row)));
          }
        });
  }
}
