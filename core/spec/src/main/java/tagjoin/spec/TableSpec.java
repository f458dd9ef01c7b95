package tagjoin.spec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.json.NotFingerprinted;
import tagjoin.common.message.FileLine;

/**
 * An entry of {@code tables}.
 *
 * @param paths none if it is in Iceberg
 * @param iceberg null if it has paths
 * @param template the paths, or the Iceberg table, before their parameters were filled in, one to a
 *     line
 * @param keep null unless the table asks for more columns than the job uses
 * @param whereWithoutParams the tests of {@code where} that are the same on every night
 * @param keepFiltered true under "keep_filtered", and otherwise null
 */
public record TableSpec(
    String name,
    @NotFingerprinted List<Location> paths,
    @Nullable IcebergTable iceberg,
    String template,
    TableSettings settings,
    @Nullable Keep keep,
    @Nullable Unique unique,
    @Nullable List<Condition> where,
    @NotFingerprinted List<Condition> whereWithoutParams,
    @Nullable Boolean keepFiltered,
    TableChecks checks,
    FileLine place) {
  public TableSpec {
    paths = List.copyOf(paths);
  }

  /** The table's {@code keep}. */
  public record Keep(boolean all, List<String> columns) {}

  /** Its paths, and that of its control file. */
  public Stream<Location> allPaths() {
    return Stream.concat(paths.stream(), Stream.ofNullable(settings.control()).map(Control::path));
  }

  public List<Condition> conditions() {
    return where == null ? List.of() : where;
  }

  /**
   * The columns that the table's own settings name, each mapped to the first setting that names it.
   */
  public Map<String, String> namedColumns() {

    Map<String, String> named = new LinkedHashMap<>();
    settings.types().keySet().forEach(column -> named.put(column, "types"));
    settings.allAmounts().stream()
        .flatMap(amount -> Stream.concat(amount.sources(), Stream.of(amount.name())))
        .forEach(column -> named.putIfAbsent(column, "types"));
    Figure.summedIn(settings.footerLines()).forEach(column -> named.putIfAbsent(column, "footer"));
    Figure.summedIn(settings.controlLines())
        .forEach(column -> named.putIfAbsent(column, "control"));
    Stream.ofNullable(keep)
        .flatMap(own -> own.columns().stream())
        .forEach(column -> named.putIfAbsent(column, "keep"));
    Stream.ofNullable(unique)
        .flatMap(own -> own.columns().stream())
        .forEach(column -> named.putIfAbsent(column, "unique"));
    conditions().forEach(condition -> named.putIfAbsent(condition.column(), "where"));
    return named;
  }

  /** Whether the two are read from the same place. */
  public boolean hasTheSourceOf(TableSpec other) {
    return paths.equals(other.paths) && Objects.equals(iceberg, other.iceberg);
  }
}
