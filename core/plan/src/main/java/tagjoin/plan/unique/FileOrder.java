package tagjoin.plan.unique;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The order of a table's files: that of the entries of its {@code path}, and within one entry that
 * of the {@link FileNames}. Where the names do not tell, the files still have a place in the list,
 * so that rows can be sorted, but {@link #precedes} is false both ways.
 */
public record FileOrder(Map<String, Position> positions) {
  /** A file's entry of {@code path}, and its place among all of the table's files. */
  public record Position(int entry, int rank) {}

  /** Orders the files. {@code files} has the names for each entry of the table's {@code path}. */
  public static FileOrder of(List<List<String>> files) {
    Map<String, Position> positions = new LinkedHashMap<>();
    for (int entry = 0; entry < files.size(); entry++) {
      for (String name : FileNames.sorted(files.get(entry))) {
        positions.putIfAbsent(name, new Position(entry, positions.size()));
      }
    }
    return new FileOrder(positions);
  }

  /** Returns the names from the earliest to the latest. */
  public List<String> names() {
    return List.copyOf(positions.keySet());
  }

  /** Whether the path or the names tell that one file was sent before the other. */
  public boolean precedes(String earlier, String later) {
    int one = requireNonNull(positions.get(earlier)).entry();
    int other = requireNonNull(positions.get(later)).entry();
    return one == other ? FileNames.precedes(earlier, later) : one < other;
  }

  /** The file that is known to come after all others. */
  public Optional<String> last() {
    List<String> names = names();
    String last = names.get(names.size() - 1);
    return Optional.of(last)
        .filter(own -> names.stream().allMatch(name -> name.equals(last) || precedes(name, last)));
  }
}
