package tagjoin.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.data.key.KeyPart;
import tagjoin.data.key.KeyReader;
import tagjoin.data.type.Column;
import tagjoin.plan.asof.SpanReader;
import tagjoin.plan.asof.TimeColumns;

/**
 * The rows on one side of a join.
 *
 * @param source the name of the table or {@link Step} that gives them
 * @param time null unless the join has {@code as_of}
 * @param tables one table, or all those in the result so far
 * @param shown how many of the columns people see; those after are kept for qualified names
 */
public record JoinInput(
    String source,
    List<String> tables,
    List<Column> columns,
    int shown,
    List<KeyPart> key,
    @Nullable TimeColumns time) {
  public JoinInput {
    tables = List.copyOf(tables);
    columns = List.copyOf(columns);
    key = List.copyOf(key);
  }

  public String name() {
    return String.join("+", tables);
  }

  public int width() {
    return columns.size();
  }

  public KeyReader keyReader() {
    return new KeyReader(key, width());
  }

  public SpanReader spanReader() {
    return new SpanReader(requireNonNull(time));
  }

  /** Those that decide which rows match. */
  IntStream matchedColumns() {
    return IntStream.concat(
        key.stream().mapToInt(KeyPart::column),
        Stream.ofNullable(time)
            .flatMap(own -> own.all().stream())
            .mapToInt(TimeColumns.At::position));
  }
}
