package tagjoin.spec;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.NameIndex;

/**
 * An entry of a table's "types" that has {@code plus} or {@code minus}, such as Credit minus Debit.
 *
 * @param name a new column, or one of those that it adds up, which it then replaces
 * @param type with the notation in which the files write the columns that it adds up
 * @param negativeIf the sign is turned round if each of these columns has one of its listed values
 */
public record Amount(
    String name,
    ColumnType type,
    List<String> plus,
    List<String> minus,
    Map<String, List<String>> negativeIf) {
  public Stream<String> terms() {
    return Stream.concat(plus.stream(), minus.stream());
  }

  /** The columns of the files that it reads. */
  public Stream<String> sources() {
    return Stream.concat(terms(), negativeIf.keySet().stream());
  }

  public boolean isNewColumn() {
    return new NameIndex(terms().toList()).find(name).isEmpty();
  }
}
