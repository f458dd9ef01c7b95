package tagjoin.oozie;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import tagjoin.common.json.Fingerprint;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.Control;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.spec.TableSpec;

/**
 * Turns a job's paths into the URI templates of Oozie's datasets, which tell a coordinator what to
 * wait for.
 *
 * <ol>
 *   <li>Read the job with a marker as the value of its date parameter.
 *   <li>Cut each input path that has the marker back to the folder that gets the done flag. A
 *       single file with the date in its name is awaited itself, and so is a control file.
 *   <li>Replace the marker with {@code ${YEAR}}, {@code ${MONTH}} and {@code ${DAY}}.
 * </ol>
 *
 * <p>For example, {@code in/${day}/a*.csv} becomes {@code in/${YEAR}-${MONTH}-${DAY}}.
 */
final class DatedPaths {
  /** Stands for the date while paths are resolved. Resolving changes none of its characters. */
  private static final String MARK = DeployedApp.UNKNOWN + "DATE";

  private final JobSpec job;
  private final String dateTemplate;
  private final Configuration conf;

  DatedPaths(
      DeployedApp app, JobProperties properties, Map<String, String> params, Configuration conf)
      throws IOException {
    Map<String, String> marked = new HashMap<>(params);
    if (app.file().params().contains(app.get(JobProperties.DATE_PARAM))) {
      marked.put(app.get(JobProperties.DATE_PARAM), MARK);
    }
    this.job = app.job(properties, marked, conf);
    this.dateTemplate =
        app.get(JobProperties.DATE_FORMAT)
            .replace("MM", "${MONTH}")
            .replace("dd", "${DAY}")
            .replace("yyyy", "${YEAR}");
    this.conf = app.onCluster(conf);
  }

  /**
   * One thing that a day waits for.
   *
   * @param isFile false for a folder, which must get the done flag
   */
  record Input(String template, boolean isFile) {}

  List<Input> inputs() throws IOException {
    List<Input> inputs = new ArrayList<>();
    for (TableSpec table : datedTables()) {
      for (Location path : awaited(table).toList()) {
        String awaited = path.prefix() + String.join("/", namesToAwait(table, path));
        inputs.add(new Input(template(new Location(path.base(), awaited)), isDatedFile(path)));
      }
    }
    for (TableSpec table : job.tables()) {
      for (Location control : datedControl(table).toList()) {
        if (control.isGlob()) {
          throw TagjoinException.wrongJob(
              "%s: Oozie cannot wait for the control file of table '%s', since its path has a"
                  + " wildcard. Give its whole name.",
              table.place(), table.name());
        }
        inputs.add(new Input(template(control), true));
      }
    }
    return inputs;
  }

  private static Stream<Location> datedControl(TableSpec table) {
    return Stream.ofNullable(table.settings().control())
        .map(Control::path)
        .filter(path -> path.written().contains(MARK));
  }

  /**
   * The table's dated paths that a day waits for. A glob after the first dated path is allowed to
   * match nothing, so it is left out.
   */
  private static Stream<Location> awaited(TableSpec table) {
    List<Location> dated =
        table.paths().stream().filter(path -> path.written().contains(MARK)).toList();
    return dated.stream()
        .filter(path -> path.equals(dated.get(0)) || !path.isGlob())
        .map(Location::outsideArchive);
  }

  /** The names that lead to the folder with the done flag, or to the single file. */
  private static List<String> namesToAwait(TableSpec table, Location path) {
    List<String> names = path.names();
    List<String> fixed = names.stream().takeWhile(name -> !Location.isGlob(name)).toList();
    if (fixed.size() == names.size()
        && looksLikeAFile(path)
        && names.subList(0, names.size() - 1).stream().anyMatch(name -> name.contains(MARK))) {
      fixed = names.subList(0, names.size() - 1);
    }
    if (fixed.stream().noneMatch(name -> name.contains(MARK))) {
      throw TagjoinException.wrongJob(
          "%s: Oozie cannot wait for table '%s', since its date comes with or after a wildcard. Put"
              + " each day's files in a folder with the date in its name.",
          table.place(), table.name());
    }
    return fixed;
  }

  /** Changes when a coordinator would have to wait for something else. */
  String fingerprint() {
    return Fingerprint.of(
        dateTemplate,
        Stream.concat(
                datedTables().stream()
                    .map(table -> table.paths().get(0).base() + " " + table.template()),
                job.tables().stream()
                    .filter(table -> datedControl(table).findAny().isPresent())
                    .map(table -> requireNonNull(table.settings().control()).template()))
            .toList());
  }

  JobSpec job() {
    return job;
  }

  boolean isOutputDated() {
    return Objects.toString(job.output().iceberg(), job.output().path().written()).contains(MARK);
  }

  String output() throws IOException {
    return template(job.output().path());
  }

  private List<TableSpec> datedTables() {
    return job.tables().stream().filter(table -> awaited(table).findAny().isPresent()).toList();
  }

  /**
   * Whether the path is a single file with the date only in its name. A name that ends in .parquet
   * does not count: it is often a folder from Spark, which exists before it is complete.
   */
  private static boolean isDatedFile(Location path) {
    String name = lastName(path);
    boolean onlyDatedName =
        path.names().stream().filter(other -> other.contains(MARK)).toList().equals(List.of(name));
    return looksLikeAFile(path)
        && onlyDatedName
        && !Location.isGlob(name)
        && !name.endsWith(".parquet");
  }

  private static boolean looksLikeAFile(Location path) {
    return !path.written().endsWith("/")
        && lastName(path).replace(MARK, "0").matches(".*\\.[A-Za-z][A-Za-z0-9]*");
  }

  private static String lastName(Location path) {
    return path.names().get(path.names().size() - 1);
  }

  private String template(Location location) throws IOException {
    String uri = location.resolve(conf).toString();
    if (!uri.matches("[\\w:/.@=+~&-]+")) {
      throw TagjoinException.wrongJob(
          "Oozie cannot use %s as a dataset. Keep its path, and the parameters in it (%s), to ASCII"
              + " letters, digits, '_', '-', '=' and '.'.",
          Phrases.quoted(uri.replace(MARK, "…")),
          Phrases.quoted(location.written().replace(MARK, "…")));
    }
    return uri.replace(MARK, dateTemplate);
  }
}
