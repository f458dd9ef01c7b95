package tagjoin.spec;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;

/**
 * What a table's {@code where} asks of one column. All that is given must hold.
 *
 * @param oneOf none if any value will do
 * @param empty null unless it has {@code is}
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
