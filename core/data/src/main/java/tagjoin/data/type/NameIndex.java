package tagjoin.data.type;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tagjoin.data.text.Texts;

/** Finds columns by name. Case and padding count only to break a tie. */
public final class NameIndex {
  private final List<String> names;
  private final Map<String, List<Integer>> positions;

  public NameIndex(List<String> names) {
    this.names = names;
    this.positions =
        IntStream.range(0, names.size())
            .boxed()
            .collect(Collectors.groupingBy(i -> Texts.caseless(names.get(i))));
  }

  /** The positions of the names that {@code wanted} may mean. */
  public List<Integer> find(String wanted) {
    List<Integer> alike = positions.getOrDefault(Texts.caseless(wanted), List.of());
    List<Integer> same = alike.stream().filter(i -> names.get(i).equals(wanted)).toList();
    return same.isEmpty() ? alike : same;
  }
}
