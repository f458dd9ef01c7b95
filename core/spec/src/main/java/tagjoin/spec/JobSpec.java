package tagjoin.spec;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.json.NotFingerprinted;
import tagjoin.common.message.TagjoinException;

/**
 * A job file, checked and with its parameters filled in.
 *
 * @param dated null unless the output's path has a date
 * @param text the job file as it was read, but for the secrets of its catalog
 * @param catalog null unless a table or the output is in Iceberg
 */
public record JobSpec(
    String name,
    List<TableSpec> tables,
    String from,
    List<JoinSpec> joins,
    OutputSpec output,
    @NotFingerprinted Map<String, String> params,
    @NotFingerprinted @Nullable DatedPath dated,
    @NotFingerprinted String text,
    @NotFingerprinted @Nullable CatalogSpec catalog) {
  public JobSpec {
    tables = List.copyOf(tables);
    joins = List.copyOf(joins);
  }

  /** The paths of the tables and the output. */
  public Stream<Location> paths() {
    return Stream.concat(tables.stream().flatMap(TableSpec::allPaths), Stream.of(output.path()));
  }

  /** Whether one of its joins has {@code carry}. */
  public boolean carries() {
    return joins.stream().anyMatch(join -> join.carry() != null);
  }

  /**
   * The tables whose rows may wait, by their sides, the left first: under {@code carry} the {@code
   * from} table, and under {@code match} also the other.
   */
  public Map<Side, String> carried() {
    Map<Side, String> tables = new LinkedHashMap<>();
    for (JoinSpec join : joins) {
      if (join.carry() != null) {
        tables.put(Side.LEFT, from);
        if (join.match() != null) {
          tables.put(Side.RIGHT, join.table());
        }
      }
    }
    return tables;
  }

  /** Whether a rule takes its {@code listed} pairs from the table. */
  public boolean isListed(String table) {
    return joins.stream()
        .flatMap(JoinSpec::listed)
        .anyMatch(listed -> listed.table().equals(table));
  }

  public TableSpec table(String name) {
    return tables.stream().filter(table -> table.name().equals(name)).findFirst().orElseThrow();
  }

  /** The dated path of a job that is known to have one, as a job with {@code carry} must. */
  public DatedPath chained() {
    checkDateForCarry();
    return requireNonNull(dated);
  }

  /**
   * Throws if the job has {@code carry} and its output's path has no date. Reading the job file
   * does not, since a caller may give it placeholders for its parameters.
   */
  public void checkDateForCarry() {
    if (carries() && dated == null) {
      throw TagjoinException.wrongJob(
          "%s: With 'carry', the output's %s. Exactly one of its parameters must be a date with the"
              + " year first, and %s has none or several.",
          output.place(),
          output.iceberg() == null
              ? "path must hold the night's date, as in wh/day=${day}"
              : "'partition' must hold the night's date, as in {day: \"${day}\"}",
          Objects.toString(output.iceberg(), output.path().written()));
    }
    if (dated != null && carried().size() > 1) {
      String param = "${" + dated.param() + "}";
      for (String name : carried().values()) {
        if (!table(name).template().lines().allMatch(path -> path.contains(param))) {
          throw TagjoinException.wrongJob(
              "%s: With 'match' and 'carry', the rows of both tables wait, so each night must read"
                  + " only its own. Put %s in the path of '%s'.",
              table(name).place(), param, name);
        }
      }
    }
  }
}
