package tagjoin.spec;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;

/**
 * What a table's {@code where} asks of one column. A row must pass every test that is given.
 *
 * @param oneOf the allowed values; empty if any value is allowed
 * @param empty true for "is: empty", false for "is: filled", and otherwise null
 */
public record Condition(
    String column,
    List<String> oneOf,
    List<String> not,
    @Nullable Boolean empty,
    @Nullable String from,
    @Nullable String before,
    @Nullable String through,
    FileLine place) {
  public Condition {
    oneOf = List.copyOf(oneOf);
    not = List.copyOf(not);
  }

  public List<String> listed() {
    return Stream.concat(oneOf.stream(), not.stream()).distinct().toList();
  }

  public boolean hasARange() {
    return from != null || before != null || through != null;
  }
}
