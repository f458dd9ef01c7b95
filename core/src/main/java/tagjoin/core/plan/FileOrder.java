package tagjoin.core.plan;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Orders files by name for {@code latest: _file}. Extensions do not count and digits are numbers,
 * so "orders.csv" comes before "orders-2.csv.gz", and that before "orders-10.csv".
 */
final class FileOrder {
  private static final Pattern EXTENSIONS = Pattern.compile("(?:\\.\\p{Alpha}\\p{Alnum}*)+(?=!|$)");
  private static final Pattern NUMBER = Pattern.compile("0*(\\d+)");

  private FileOrder() {}

  /** {@code files} has the names for each entry of the table's {@code path}. */
  static List<String> of(List<List<String>> files) {
    return files.stream()
        .flatMap(
            names ->
                names.stream()
                    .map(
                        name ->
                            Map.entry(
                                sortable(EXTENSIONS.matcher(name).replaceAll(""))
                                    + "\0"
                                    + sortable(name)
                                    + "\0"
                                    + name,
                                name))
                    .sorted(Map.Entry.comparingByKey()))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** A number sorts by its length first, and a folder before any with a longer name. */
  private static String sortable(String name) {
    return NUMBER
        .matcher(name.replaceAll("[/!]", "\1"))
        .replaceAll(
            number ->
                String.format(Locale.ROOT, "%04d", number.group(1).length()) + number.group(1));
  }
}
