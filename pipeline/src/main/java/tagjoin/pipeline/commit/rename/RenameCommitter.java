package tagjoin.pipeline.commit.rename;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.formats.output.OutputNames;
import tagjoin.ingest.listing.FileVersions;
import tagjoin.ingest.listing.Inputs;
import tagjoin.pipeline.commit.Commit;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.commit.DatedNights;
import tagjoin.pipeline.commit.EarlierOutput;
import tagjoin.pipeline.commit.Nights;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.pipeline.commit.Verification;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.report.Report;
import tagjoin.report.history.History;
import tagjoin.report.json.ReportFiles;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.DatedPath;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.storage.FormatVersion;
import tagjoin.storage.Storage;
import tagjoin.validate.check.Verdict;

/**
 * Publishes an output as a folder, by one rename of that folder. It suits a local disk and HDFS.
 * The earlier nights are the folders beside it whose paths differ in the date.
 */
public record RenameCommitter(FileSystem fs, Path path) implements Committer {
  /** Further schemes whose rename of a folder the user knows to be atomic. */
  static final String ATOMIC_SCHEMES = "tagjoin.atomic.rename.schemes";

  private static final Set<String> ATOMIC = Set.of("file", "hdfs", "viewfs", "webhdfs", "swebhdfs");

  /** Throws unless a folder can be published there by a rename. */
  public static RenameCommitter forWriting(Location out, Configuration conf) throws IOException {
    String scheme = schemeOf(out, conf);
    if (!renamesAtomically(out, conf)) {
      throw TagjoinException.wrongJob(
          "%s cannot be the output: '%s' is not known to have an atomic rename, so a reader could"
              + " see half an output. Publish to an Iceberg table there, or to HDFS or a disk. If"
              + " its rename is atomic, set -D %s=%s.",
          out.written(), scheme, ATOMIC_SCHEMES, scheme);
    }
    Path path = out.resolve(conf);
    if (path.isRoot()
        || Arrays.asList(path.toUri().getPath().split("/", -1)).contains(WorkFolder.PARENT)) {
      throw TagjoinException.wrongJob(
          "%s cannot be the output. Give a folder of its own, outside %s.",
          Storage.show(path), WorkFolder.PARENT);
    }
    if (Storage.isLink(path)) {
      throw TagjoinException.wrongJob(
          "The output %s is a symbolic link, which publishing would replace. Give the folder that"
              + " it points to, %s.",
          Storage.show(path), Files.readSymbolicLink(Storage.asLocal(path)));
    }
    return new RenameCommitter(Storage.of(path, conf), path);
  }

  public static boolean renamesAtomically(Location place, Configuration conf) {
    String scheme = schemeOf(place, conf);
    return ATOMIC.contains(scheme)
        || conf.getTrimmedStringCollection(ATOMIC_SCHEMES).contains(scheme);
  }

  private static String schemeOf(Location place, Configuration conf) {
    return Objects.requireNonNullElse(place.root(conf).toUri().getScheme(), "file");
  }

  @Override
  public Optional<Report> upToDate(Report.Provenance wanted, boolean replace) throws IOException {
    if (isVacant()) {
      return Optional.empty();
    }
    PublishedFolder published = ownOutputAt(path);
    return new EarlierOutput(
            name(),
            published.report(),
            () -> Verifier.problemsIn(published),
            () -> checkOnlyOurs(published))
        .upToDate(wanted, replace);
  }

  @Override
  public String name() {
    return Storage.show(path);
  }

  @Override
  public Path reportFolder() {
    return path;
  }

  /** A folder takes any columns. */
  @Override
  public Verdict checkColumns(JobSpec job, List<Column> columns) {
    return Verdict.NONE;
  }

  /** Whether nothing is there, or an empty folder. */
  @Override
  public boolean isVacant() throws IOException {
    Optional<FileStatus> there = Storage.status(fs, path);
    return there.isEmpty() || (there.get().isDirectory() && Storage.list(fs, path).isEmpty());
  }

  @Override
  public Inputs listInputs(JobSpec job, Engine engine, FileVersions fileVersions)
      throws IOException {
    return OwnOutputs.listInputs(job, path, engine, fileVersions);
  }

  @Override
  public Commit begin(WorkFolder work, Progress progress) {
    return new RenameCommit(this, work, progress);
  }

  @Override
  public Optional<RunFiles> published() throws IOException {
    return ReportFiles.readFrom(fs, path).map(report -> new RunFiles(fs, path, report));
  }

  @Override
  public Optional<RunFiles> stopped() throws IOException {
    if (path.isRoot()) {
      return Optional.empty();
    }
    Path work = WorkFolder.of(path);
    Path file = Storage.child(work, OutputNames.REPORT);
    long published =
        Storage.status(fs, Storage.child(path, OutputNames.REPORT))
            .map(FileStatus::getModificationTime)
            .orElse(0L);
    try {
      if (Storage.status(fs, file)
          .filter(own -> own.getModificationTime() >= published)
          .isEmpty()) {
        return Optional.empty();
      }
      return FormatVersion.read(file, Storage.readText(fs, file), Report.class)
          .map(report -> new RunFiles(fs, work, report));
    } catch (AccessDeniedException | AccessControlException someoneElses) {
      return Optional.empty();
    }
  }

  @Override
  public Verification verify() throws IOException {
    if (isMovedAside()) {
      throw TagjoinException.unfitData(
          "%s is missing, since a --replace has moved it aside and has not finished. Run that"
              + " command again, or put it back with tagjoin clean.",
          Storage.show(path));
    }
    return Verifier.verify(path, fs.getConf());
  }

  @Override
  public History history(JobSpec job) throws IOException {
    return DatedOutputs.history(job, path, fs);
  }

  @Override
  public DatedNights datedNights(JobSpec job, DatedPath dated) throws IOException {
    return DatedOutputs.nights(job, dated, fs);
  }

  @Override
  public Nights nights() throws IOException {
    return TableFolder.search(fs, path);
  }

  /**
   * Returns the output, which may have been moved aside to {@code now}. Throws if tagjoin did not
   * publish it.
   */
  PublishedFolder ownOutputAt(Path now) throws IOException {
    boolean folder = fs.getFileStatus(now).isDirectory();
    PublishedFolder own = folder ? PublishedFolder.at(fs, now).orElse(null) : null;
    if (own == null) {
      throw TagjoinException.wrongJob(
          "%s already exists and is %s, which even --replace will not overwrite. Move it, or choose"
              + " another output.",
          Storage.show(path), folder ? "a folder that tagjoin did not publish" : "a file");
    }
    return own;
  }

  /** Whether the output waits in its work folder, between the two renames of a replace. */
  boolean isMovedAside() throws IOException {
    if (path.isRoot() || fs.exists(path)) {
      return false;
    }
    try {
      for (FileStatus own : Storage.list(fs, WorkFolder.of(path))) {
        if (own.isDirectory() && fs.exists(Storage.child(own.getPath(), RenameCommit.PREVIOUS))) {
          return true;
        }
      }
      return false;
    } catch (AccessDeniedException | AccessControlException someoneElses) {
      return false;
    }
  }

  void checkOnlyOurs(PublishedFolder published) throws IOException {
    List<String> strangers = published.strangers();
    if (!strangers.isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s holds %s, which tagjoin did not put there and even --replace will not delete. Move"
              + " that away, or choose another output.",
          Storage.show(path), Phrases.some(strangers));
    }
  }
}
