package tagjoin.oozie;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import tagjoin.core.job.JobSpec;
import tagjoin.core.job.Location;
import tagjoin.core.job.TableSpec;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.message.Words;
import tagjoin.core.storage.Fingerprint;

/**
 * A job's paths as Oozie's dataset templates, with {@code ${YEAR}} and the rest where the date
 * goes.
 */
final class DatedPaths {
  /** Stands for the date while paths are resolved. It has no character that a path would change. */
  private static final String MARK = DeployedApp.UNKNOWN + "DATE";

  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private final JobSpec job;
  private final String dateTemplate;
  private final Configuration conf;

  DatedPaths(
      DeployedApp app, JobProperties properties, Map<String, String> params, Configuration conf)
      throws IOException {
    Map<String, String> marked = new HashMap<>(params);
    if (app.file().params().containsKey(app.get(JobProperties.DATE_PARAM))) {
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
   * For each dated input, whether it is a file with the date in its name, and so has no folder for
   * a flag.
   */
  List<Boolean> waitsForFiles() {
    return datedTables().stream().map(DatedPaths::isDatedFile).toList();
  }

  List<String> inputs() throws IOException {
    List<String> templates = new ArrayList<>();
    for (TableSpec table : datedTables()) {
      List<String> names = table.path().names();
      List<String> fixed =
          names.stream().takeWhile(name -> !WILDCARD.matcher(name).find()).toList();
      if (fixed.size() == names.size()
          && looksLikeAFile(table)
          && names.subList(0, names.size() - 1).stream().anyMatch(name -> name.contains(MARK))) {
        fixed = names.subList(0, names.size() - 1);
      }
      if (fixed.stream().noneMatch(name -> name.contains(MARK))) {
        throw TagjoinException.wrongJob(
            "%s: Oozie cannot wait for table '%s', since its date comes with or after a wildcard."
                + " Put each day's files in a folder with the date in its name.",
            table.place(), table.name());
      }
      templates.add(
          template(
              new Location(table.path().base(), table.path().prefix() + String.join("/", fixed))));
    }
    return templates;
  }

  /** Changes when a coordinator would have to wait for something else. */
  String fingerprint() {
    return Fingerprint.of(
        dateTemplate,
        datedTables().stream().map(table -> table.path().base() + " " + table.template()).toList());
  }

  JobSpec job() {
    return job;
  }

  boolean isOutputDated() {
    return job.output().path().written().contains(MARK);
  }

  String output() throws IOException {
    return template(job.output().path());
  }

  private List<TableSpec> datedTables() {
    return job.tables().stream().filter(table -> table.path().written().contains(MARK)).toList();
  }

  /** A name in .parquet is as often a folder of Spark's, whose presence would say nothing. */
  private static boolean isDatedFile(TableSpec table) {
    String name = lastName(table);
    boolean onlyDatedName =
        table.path().names().stream()
            .filter(other -> other.contains(MARK))
            .toList()
            .equals(List.of(name));
    return looksLikeAFile(table)
        && onlyDatedName
        && !WILDCARD.matcher(name).find()
        && !name.endsWith(".parquet");
  }

  private static boolean looksLikeAFile(TableSpec table) {
    return !table.path().written().endsWith("/")
        && lastName(table).replace(MARK, "0").matches(".*\\.[A-Za-z][A-Za-z0-9]*");
  }

  private static String lastName(TableSpec table) {
    return table.path().names().get(table.path().names().size() - 1);
  }

  private String template(Location location) throws IOException {
    String uri = location.resolve(conf).toString();
    if (!uri.matches("[\\w:/.@=+~&-]+")) {
      throw TagjoinException.wrongJob(
          "Oozie cannot use %s as a dataset. Keep its path, and the parameters in it (%s), to ASCII"
              + " letters, digits, '_', '-', '=' and '.'.",
          Words.quoted(uri.replace(MARK, "…")),
          Words.quoted(location.written().replace(MARK, "…")));
    }
    return uri.replace(MARK, dateTemplate);
  }
}
