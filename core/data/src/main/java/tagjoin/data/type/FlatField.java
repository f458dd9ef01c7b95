package tagjoin.data.type;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A column of a file that may have structs. A struct's fields are columns of their own, with names
 * such as "address.zip".
 *
 * @param <T> what the format's library calls a field
 * @param path the fields that lead to it, from the top down
 */
public record FlatField<T>(String name, List<T> path) {
  /**
   * The columns of a file, in its order. A struct stays whole if one of its fields would take
   * another column's name.
   *
   * @param fieldsOf the fields of the file or of a struct, by their names; none for any other field
   */
  public static <T> List<FlatField<T>> allIn(
      T file, Function<T, List<Map.Entry<String, T>>> fieldsOf) {
    List<FlatField<T>> top =
        fieldsOf.apply(file).stream()
            .map(field -> new FlatField<>(field.getKey(), List.of(field.getValue())))
            .toList();
    Set<String> taken =
        top.stream().map(FlatField::name).collect(Collectors.toCollection(HashSet::new));
    List<FlatField<T>> all = new ArrayList<>();
    for (FlatField<T> field : top) {
      List<FlatField<T>> leaves = field.leaves(fieldsOf).toList();
      Set<String> names = leaves.stream().map(FlatField::name).collect(Collectors.toSet());
      boolean opens = names.size() == leaves.size() && Collections.disjoint(names, taken);
      if (opens) {
        taken.addAll(names);
      }
      all.addAll(opens ? leaves : List.of(field));
    }
    return all;
  }

  public T field() {
    return path.get(path.size() - 1);
  }

  public boolean isInAStruct() {
    return path.size() > 1;
  }

  private Stream<FlatField<T>> leaves(Function<T, List<Map.Entry<String, T>>> fieldsOf) {
    List<Map.Entry<String, T>> inside = fieldsOf.apply(field());
    return inside.isEmpty()
        ? Stream.of(this)
        : inside.stream()
            .map(
                child ->
                    new FlatField<>(
                        name + "." + child.getKey(),
                        Stream.concat(path.stream(), Stream.of(child.getValue())).toList()))
            .flatMap(child -> child.leaves(fieldsOf));
  }
}
