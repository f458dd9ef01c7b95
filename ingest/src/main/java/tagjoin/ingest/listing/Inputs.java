package tagjoin.ingest.listing;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import tagjoin.catalog.IcebergCatalog;
import tagjoin.catalog.TableSnapshot;
import tagjoin.common.json.Fingerprint;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.runtime.Engine;
import tagjoin.spec.Control;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.spec.TableSpec;
import tagjoin.storage.Retries;
import tagjoin.storage.Storage;

/**
 * The files of every table, as they were at one moment.
 *
 * @param controls the control file of each table that has one
 */
public record Inputs(
    Map<String, TableFiles> tables, Map<String, InputFile> controls, FileVersions fileVersions) {
  /** Knows the folders that the job itself wrote, which a wildcard should not enter by accident. */
  @FunctionalInterface
  public interface OwnFolders {
    boolean contains(Path folder) throws IOException;

    /** Whether this very run writes the folder, so that it is never read. */
    default boolean isWrittenNow(Path folder) throws IOException {
      return false;
    }
  }

  public static Inputs list(JobSpec job, Engine engine, OwnFolders own, FileVersions fileVersions)
      throws IOException {
    Pipes pipes = new Pipes(engine);
    Map<String, TableFiles> tables = new LinkedHashMap<>();
    Map<String, InputFile> controls = new LinkedHashMap<>();
    for (TableSpec table : job.tables()) {
      Control control = table.settings().control();
      if (control != null) {
        controls.put(
            table.name(),
            Retries.reading(
                control.path().resolve(engine.conf()),
                () -> controlFile(table, control, engine, own, fileVersions)));
      }
    }
    Set<Path> ofControls =
        controls.values().stream().map(InputFile::path).collect(Collectors.toSet());
    for (TableSpec table : job.tables()) {
      TableFiles all = table.iceberg() == null ? null : snapshotOf(table, job, engine);
      for (Location path : table.paths()) {
        Optional<InputFile> pipe = pipes.read(path);
        // In a list, a glob may match nothing if another entry matches.
        boolean needed =
            !path.isGlob()
                || (path.equals(table.paths().get(table.paths().size() - 1))
                    && (all == null || all.files().isEmpty()));
        PathEntry entry = new PathEntry(job, table, path, engine.conf(), own, ofControls);
        TableFiles found =
            pipe.isPresent()
                ? new TableFiles(List.of(pipe.get()), List.of())
                : Retries.reading(
                    path.resolve(engine.conf()), () -> entry.list(fileVersions, needed));
        all = all == null ? found : all.plus(found);
      }
      tables.put(table.name(), requireNonNull(all));
    }
    return new Inputs(tables, controls, fileVersions);
  }

  private static TableFiles snapshotOf(TableSpec table, JobSpec job, Engine engine)
      throws IOException {
    try (IcebergCatalog catalog =
        new IcebergCatalog(requireNonNull(job.catalog()), engine.conf())) {
      TableFiles listed = TableFiles.of(TableSnapshot.of(table, catalog), engine.conf());
      engine.checkPath(listed.files().get(0).path());
      return listed;
    }
  }

  private static InputFile controlFile(
      TableSpec table, Control control, Engine engine, OwnFolders own, FileVersions fileVersions)
      throws IOException {
    List<InputFile> found =
        new Lister(table, control.path(), engine.conf(), own, Set.of()).list(fileVersions).files();
    if (found.isEmpty()) {
      throw TagjoinException.wrongJob(
              "%s: Table '%s' has no control file at %s. Check the path, or wait for the file to"
                  + " arrive.",
              table.place(), table.name(), Storage.show(control.path().resolve(engine.conf())))
          .coded(ErrorCode.MISSING_INPUT);
    }
    if (found.size() > 1 || found.get(0).within() != null) {
      throw TagjoinException.wrongJob(
          "%s: The control file of table '%s' must be one file outside any zip, and its path finds"
              + " %s. Narrow the path.",
          table.place(), table.name(), Phrases.some(found.stream().map(InputFile::name).toList()));
    }
    return found.get(0);
  }

  public TableFiles of(TableSpec table) {
    return requireNonNull(tables.get(table.name()));
  }

  /** The files of all tables, and then the control files. */
  public List<InputFile> files() {
    return Stream.concat(
            tables.values().stream().flatMap(table -> table.files().stream()),
            controls.values().stream())
        .toList();
  }

  /**
   * Changes when a file is added, removed or written, but not with what was skipped. Reports store
   * it, so what goes into it is fixed; {@link #versions} covers the rest.
   */
  public String fingerprint() {
    List<?> files =
        List.of(
            Stream.concat(
                    tables.values().stream().map(TableFiles::files),
                    controls.values().stream().map(List::of))
                .toList());
    return Fingerprint.ofText(InputFile.STORED.write(files, InputFile.Identity.class));
  }

  /**
   * By each file's name, a text that changes when it is written or another file takes its place.
   */
  public Map<String, String> versions() {
    Map<String, String> versions = new LinkedHashMap<>();
    tables.values().forEach(table -> versions.putAll(table.versions()));
    controls.values().forEach(file -> versions.put(file.name(), file.version()));
    return versions;
  }

  /** Refuses to go on with rows that were read while their file was being written. */
  public void checkUnchanged(Configuration conf) throws IOException {
    checkUnchanged(
        Stream.concat(
                tables.values().stream().flatMap(table -> table.changeable().stream()),
                controls.values().stream())
            .toList(),
        conf);
  }

  /** Does the same for the files of one table. */
  public void checkUnchanged(String table, Configuration conf) throws IOException {
    checkUnchanged(requireNonNull(tables.get(table)).changeable(), conf);
  }

  private void checkUnchanged(List<InputFile> files, Configuration conf) throws IOException {
    List<InputFile> stored = files.stream().filter(file -> file.spool() == null).toList();
    Optional<InputFile> changed = fileVersions.firstChanged(stored, conf);
    if (changed.isPresent()) {
      throw TagjoinException.unfitData(
              "%s changed while it was read. Run again once it is complete.", changed.get().name())
          .coded(ErrorCode.INCOMPLETE_INPUT);
    }
  }
}
