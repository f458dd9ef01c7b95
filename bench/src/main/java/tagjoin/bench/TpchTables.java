package tagjoin.bench;

import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes six of TPC-H's tables as CSV, by Trino's generator. Arguments: the folder, and the scale,
 * at which 1 is six million line items.
 */
public final class TpchTables {
  private TpchTables() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args[0]));
    for (String name : List.of("lineitem", "orders", "customer", "nation", "part", "supplier")) {
      write(TpchTable.getTable(name), Double.parseDouble(args[1]), folder.resolve(name + ".csv"));
    }
  }

  private static <E extends TpchEntity> void write(TpchTable<E> table, double scale, Path file)
      throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      print(out, table.getColumns().stream().map(TpchColumn::getColumnName));
      for (E row : table.createGenerator(scale, 1, 1)) {
        print(out, Arrays.stream(row.toLine().split("\\|", -1)).limit(table.getColumns().size()));
      }
    }
  }

  private static void print(Writer out, Stream<String> values) throws IOException {
    out.write(
        values
            .map(value -> value.contains(",") ? '"' + value + '"' : value)
            .collect(joining(",", "", "\n")));
  }
}
