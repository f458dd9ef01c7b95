package tagjoin.pipeline.work;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;
import tagjoin.common.json.Json;
import tagjoin.common.message.BestEffort;
import tagjoin.common.message.TagjoinException;
import tagjoin.runtime.Engine;
import tagjoin.storage.Storage;

/**
 * The folder in which a run keeps its intermediate files, locked by this run. It lies beside the
 * output, and only its owner can enter it. For an output called {@code NAME}:
 *
 * <pre>
 * _tagjoin/NAME/
 *   lock-000000001   see WorkLock
 *   run-3c/          this run's own folder; see Fence
 *   ingest-0f/       one attempt for each stage; see Attempts
 *   _report.json     left by a run that failed, with its page and log
 * </pre>
 */
public final class WorkFolder implements Closeable {
  public static final String PARENT = "_tagjoin";
  public static final String LOG = "hadoop.log";
  private static final int DEEPEST = 4;
  private static final String CHECKSUMS = "checksums.json";

  /**
   * Matches the entries that are safe to delete, since a run can make them again. An output that
   * was moved aside never has such a name.
   */
  private static final Pattern CACHE =
      Pattern.compile(
          "(ingest|join|validate|publish|trash)-\\p{XDigit}+|hadoop\\.log|checksums\\.json|_report\\.(json|html)");

  private record Checksums(@Nullable Map<String, String> ofInputs) {}

  private final FileSystem fs;
  private final Path path;
  private final WorkLock lock;
  private final Fence fence;

  private WorkFolder(FileSystem fs, Path path, WorkLock lock, Fence fence) {
    this.fs = fs;
    this.path = path;
    this.lock = lock;
    this.fence = fence;
  }

  public static Path of(Path out) {
    return Storage.child(Storage.child(out.getParent(), PARENT), out.getName());
  }

  /** Returns the output that a work folder belongs to, which is the inverse of {@link #of}. */
  public static Path outputOf(Path work) {
    return Storage.child(work.getParent().getParent(), work.getName());
  }

  /** Creates the folder if need be. Throws if a live run holds it. */
  public static WorkFolder lock(Path out, Engine engine) throws IOException {
    Path path = of(out);
    FileSystem fs = Storage.of(path, engine.conf());
    if (Storage.isLink(path)) {
      throw TagjoinException.wrongJob(
          "The work folder %s is a symbolic link. Remove it.", Storage.show(path));
    }
    WorkLock lock = WorkLock.acquire(fs, path, engine);
    try {
      return new WorkFolder(fs, path, lock, Fence.raise(fs, path, lock));
    } catch (IOException | RuntimeException failure) {
      BestEffort.after(failure, lock::close);
      throw failure;
    }
  }

  /**
   * Whether a run holds the output's work folder, or has died while it did. Another user's folder
   * cannot be looked into, and counts as idle.
   */
  public static boolean isInUse(Path out, Configuration conf) throws IOException {
    try {
      return Storage.list(Storage.of(out, conf), of(out)).stream()
          .anyMatch(entry -> !CACHE.matcher(entry.getPath().getName()).matches());
    } catch (AccessDeniedException | AccessControlException someoneElses) {
      return false;
    }
  }

  /** Whether a search for outputs should enter a folder with this name at this depth. */
  public static boolean mayHoldOutputs(String name, int depth) {
    return depth < DEEPEST && !name.startsWith(".") && !name.startsWith("_");
  }

  static String uniqueName() {
    return UUID.randomUUID().toString().replace("-", "").substring(0, 12);
  }

  public FileSystem fs() {
    return fs;
  }

  public Path path() {
    return path;
  }

  /** The folder in here that is this run's alone, for as long as it holds the lock. */
  public Path own() {
    return fence.folder();
  }

  /** The folders that were {@link #own} to earlier runs. */
  public List<Path> ended() throws IOException {
    return fence.ended();
  }

  /** A rename into or out of {@link #own}, which fails once another run has taken over. */
  public void move(Path from, Path to) throws IOException {
    fence.move(from, to, false);
  }

  /**
   * Like {@link #move}, but atomically replaces an empty folder at {@code to}. Deleting that folder
   * first would lose its permissions in a crash.
   */
  public void moveIntoPlace(Path from, Path to) throws IOException {
    fence.move(from, to, true);
  }

  public void checkHeld() throws IOException {
    lock.check();
  }

  /**
   * Deletes an entry of the work folder. It is renamed first, so that no one ever finds it half
   * deleted.
   */
  public void discard(Path entry) throws IOException {
    if (fs.exists(entry)) {
      Path trash = Storage.child(own(), "trash-" + uniqueName());
      move(entry, trash);
      fs.delete(trash, true);
    }
  }

  /** What an earlier stage left with {@link #keepChecksums}. */
  public Map<String, String> checksums() throws IOException {
    Path file = Storage.child(path, CHECKSUMS);
    return fs.exists(file)
        ? Json.tryRead(Storage.readText(fs, file), Checksums.class)
            .map(Checksums::ofInputs)
            .orElse(Map.of())
        : Map.of();
  }

  /**
   * Saves the inputs' checksums, so that later stages, which each run in their own process, need
   * not ask every data node again.
   */
  public void keepChecksums(Map<String, String> ofInputs) throws IOException {
    if (!ofInputs.isEmpty()) {
      write(CHECKSUMS, Json.write(new Checksums(ofInputs)));
    }
  }

  public void write(String name, String text) throws IOException {
    Storage.writeText(fs, Storage.child(path, name), text);
  }

  /** Removes the reports of the last failure. */
  public void tidy() throws IOException {
    for (Path entry : cache()) {
      if (entry.getName().startsWith("_report.")) {
        discard(entry);
      }
    }
  }

  public boolean isEmpty() throws IOException {
    return cache().isEmpty();
  }

  /**
   * Removes everything that can be made again, releases the lock, and removes the folder if it is
   * then empty.
   */
  public void remove() throws IOException {
    for (Path entry : cache()) {
      discard(entry);
    }
    close();
    if (Storage.deleteIfEmpty(fs, path) && !Storage.isLink(path.getParent())) {
      Storage.deleteIfEmpty(fs, path.getParent());
    }
  }

  private List<Path> cache() throws IOException {
    return Storage.list(fs, path).stream()
        .map(FileStatus::getPath)
        .filter(entry -> CACHE.matcher(entry.getName()).matches())
        .toList();
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      Storage.deleteIfEmpty(fs, own());
    }
  }
}
