package tagjoin.core.job;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.core.storage.Fingerprint;
import tagjoin.core.storage.Incidental;
import tagjoin.core.storage.Json;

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
    @Incidental Map<String, String> params,
    @Incidental @Nullable DatedPath dated) {
  public JobSpec {
    tables = List.copyOf(tables);
    joins = List.copyOf(joins);
  }

  /**
   * Changes with any setting, and with {@code inputs}. Reports store it, so its text keeps the
   * shape of format 1, in which a table's settings stand beside its name.
   */
  public String fingerprint(String inputs) {
    JsonArray facts = Json.read(Json.writeWithout(List.of(this, inputs)), JsonArray.class);
    JsonArray tables = facts.get(0).getAsJsonObject().getAsJsonArray("tables");
    for (int i = 0; i < tables.size(); i++) {
      JsonObject flat = new JsonObject();
      tables
          .get(i)
          .getAsJsonObject()
          .asMap()
          .forEach(
              (name, value) ->
                  flat.asMap()
                      .putAll(
                          name.equals("settings")
                              ? value.getAsJsonObject().asMap()
                              : Map.of(name, value)));
      tables.set(i, flat);
    }
    return Fingerprint.ofText(Json.write(facts));
  }

  /** The paths of the tables and the output. */
  public Stream<Location> paths() {
    return Stream.concat(
        tables.stream().flatMap(table -> table.paths().stream()), Stream.of(output.path()));
  }

  /**
   * The same for every run of this job, whatever its parameters, and different for a job that reads
   * other paths.
   */
  public String series() {
    return Fingerprint.of(name, tables.stream().map(TableSpec::template).toList());
  }

  /** Changes with any setting that bears on the output's columns, and with no parameter. */
  public String layout() {
    return Fingerprint.of(
        tables.stream()
            .map(
                table ->
                    List.of(
                        table.name(),
                        table.settings().columns(),
                        output.parts().format() == FileFormat.CSV
                            ? Map.of()
                            : table.settings().types()))
            .toList(),
        from,
        joins.stream()
            .map(
                join ->
                    List.of(
                        join.table(),
                        join.type(),
                        Side.BOTH.stream().flatMap(join::namedColumns).toList()))
            .toList(),
        output.select(),
        output.parts().format(),
        String.valueOf(output.parts().timestamps()));
  }
}
