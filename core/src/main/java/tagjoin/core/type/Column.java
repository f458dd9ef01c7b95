package tagjoin.core.type;

import java.util.List;
import java.util.stream.IntStream;
import tagjoin.core.key.Texts;

/** A column of a table or of a result. */
public record Column(String name, ColumnType type) {
  public static Column string(String name) {
    return new Column(name, ColumnType.STRING);
  }

  public static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }

  /**
   * The positions of the names that {@code wanted} means. Case and padding count only to break a
   * tie.
   */
  public static List<Integer> find(String wanted, List<String> names) {
    String loose = Texts.caseless(wanted);
    List<Integer> alike =
        IntStream.range(0, names.size())
            .filter(i -> Texts.caseless(names.get(i)).equals(loose))
            .boxed()
            .toList();
    List<Integer> same = alike.stream().filter(i -> names.get(i).equals(wanted)).toList();
    return same.isEmpty() ? alike : same;
  }
}
