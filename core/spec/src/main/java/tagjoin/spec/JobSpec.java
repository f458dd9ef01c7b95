package tagjoin.spec;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.json.NotFingerprinted;

/**
 * A job file, checked and with its parameters filled in.
 *
 * @param dated null unless the output's path has a date
 */
public record JobSpec(
    String name,
    List<TableSpec> tables,
    String from,
    List<JoinSpec> joins,
    OutputSpec output,
    @NotFingerprinted Map<String, String> params,
    @NotFingerprinted @Nullable DatedPath dated) {
  public JobSpec {
    tables = List.copyOf(tables);
    joins = List.copyOf(joins);
  }

  /** The paths of the tables and the output. */
  public Stream<Location> paths() {
    return Stream.concat(
        tables.stream().flatMap(table -> table.paths().stream()), Stream.of(output.path()));
  }
}
