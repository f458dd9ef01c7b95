package tagjoin.api;

import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.spec.Yaml;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;

/**
 * A job: the text of a job file, with the values of its parameters. Each method returns a changed
 * copy. Nothing is checked until a {@link Tagjoin} runs or plans it, and then a job that was built
 * in code meets the same checks as a file.
 */
public final class Job {
  private final String name;
  private final Supplier<JobFile> file;
  private final URI base;
  private final Map<String, String> params;
  private final @Nullable String output;
  private final @Nullable String work;

  private Job(
      String name,
      Supplier<JobFile> file,
      URI base,
      Map<String, String> params,
      @Nullable String output,
      @Nullable String work) {
    this.work = work;
    this.name = name;
    this.file = file;
    this.base = base;
    this.params = params;
    this.output = output;
  }

  /**
   * Reads a job file now. Its relative paths start from its folder.
   *
   * @throws ProblemException if it cannot be read
   */
  public static Job read(Path file) {
    String name = file.toString();
    return parse(
            name,
            ProblemException.guarding(
                () -> JobFile.textOf(name, Storage.local(file), new Configuration(false))))
        .withBaseFolder(Storage.local(file).getParent().toUri());
  }

  /**
   * A job file's text, which messages call {@code name}. Its paths start from the current folder.
   */
  public static Job parse(String name, String yaml) {
    return new Job(
        name, () -> JobFile.withLines(name, yaml), currentFolder(), Map.of(), null, null);
  }

  /**
   * A job that is built in code. The settings are those of a job file, as maps, lists and values:
   *
   * <pre>{@code
   * Job.of("nightly", Map.of(
   *     "tables", Map.of("emp", Map.of("path", "emp.csv"), "dept", Map.of("path", "dept.csv")),
   *     "from", "emp",
   *     "joins", List.of(Map.of("table", "dept", "type", "left", "on", List.of("deptno"))),
   *     "output", Map.of("path", "joined")));
   * }</pre>
   *
   * <p>The order of the tables counts towards whether an output is up to date. So unless a map
   * keeps its order, as a {@code LinkedHashMap} does, its entries are taken by name.
   */
  public static Job of(String name, Map<String, ?> settings) {
    String yaml = Yaml.inline(inOrder(settings));
    return new Job(name, () -> JobFile.of(name, yaml), currentFolder(), Map.of(), null, null);
  }

  /** Gives a parameter its value, as {@code -p day=2026-01-31} does. */
  public Job withParam(String param, String value) {
    return withParams(Map.of(param, value));
  }

  /** Gives several parameters their values. */
  public Job withParams(Map<String, String> values) {
    Map<String, String> all = new LinkedHashMap<>(params);
    all.putAll(values);
    return new Job(name, file, base, all, output, work);
  }

  /**
   * Takes the place of {@code output.path} or {@code output.iceberg}: a Hadoop URI, or a path from
   * the current folder.
   */
  public Job withOutput(String path) {
    return new Job(name, file, base, params, path, work);
  }

  /**
   * Takes the place of {@code output.work}, as {@code --work} does: a Hadoop URI, or a path from
   * the current folder.
   */
  public Job withWork(String folder) {
    return new Job(name, file, base, params, output, folder);
  }

  /** The folder that the job's relative paths start from, such as {@code hdfs://nn/data}. */
  public Job withBaseFolder(URI folder) {
    return new Job(name, file, folder, params, output, work);
  }

  String name() {
    return name;
  }

  Map<String, String> params() {
    return params;
  }

  JobSpec toSpec() {
    return file.get()
        .toJob(
            new org.apache.hadoop.fs.Path(base),
            params,
            output == null ? null : Location.fromCurrentFolder(output),
            work == null ? null : Location.fromCurrentFolder(work));
  }

  /** For another night, which ran with {@code own} parameters. See {@code LaterNights.Jobs}. */
  JobSpec toSpecForNight(Map<String, String> own, @Nullable String out) {
    Map<String, String> known = new LinkedHashMap<>(own);
    known.keySet().retainAll(file.get().params());
    return (out == null ? this : withOutput(out)).withParams(known).toSpec();
  }

  /** With {@code value} for each parameter that has none. */
  JobSpec toSpecWithDefault(String value) {
    return withParams(file.get().placeholders(value)).withParams(params).toSpec();
  }

  private static URI currentFolder() {
    return Location.fromCurrentFolder("").base().toUri();
  }

  /**
   * Sorts the entries of a map that has no order of its own. {@code Map.of} iterates differently in
   * each JVM, which would change the job's fingerprint.
   */
  private static Object inOrder(Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(Job::inOrder).toList();
    }
    if (!(value instanceof Map<?, ?> entries)) {
      return value;
    }
    Map<String, Object> ordered =
        entries instanceof LinkedHashMap ? new LinkedHashMap<>() : new TreeMap<>();
    entries.forEach((key, inner) -> ordered.put(String.valueOf(key), inOrder(inner)));
    return ordered;
  }
}
