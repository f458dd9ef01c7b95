package tagjoin.pipeline.work;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.core.mapreduce.Engine;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.storage.Storage;

/** {@code _tagjoin/NAME} beside an output, locked by this run. Only its owner can enter it. */
public final class WorkFolder implements Closeable {
  public static final String PARENT = "_tagjoin";
  public static final String LOG = "hadoop.log";
  private static final String PREVIOUS = "previous";
  private static final String TRASH = "trash-";
  private static final Pattern OWN_NAME =
      Pattern.compile(
          "(ingest|join|validate|publish|trash|lock)-\\p{XDigit}+|previous|hadoop\\.log|_report\\.(json|html)");

  private final FileSystem fs;
  private final Path path;
  private final WorkLock lock;

  private WorkFolder(FileSystem fs, Path path, WorkLock lock) {
    this.fs = fs;
    this.path = path;
    this.lock = lock;
  }

  public static Path of(Path out) {
    return Storage.child(Storage.child(out.getParent(), PARENT), out.getName());
  }

  /** Creates the folder if need be. Throws if a live run holds it. */
  public static WorkFolder lock(Path out, Engine engine) throws IOException {
    Path path = of(out);
    FileSystem fs = Storage.of(path, engine.conf());
    if (Storage.isLink(path)) {
      throw TagjoinException.wrongJob(
          "The work folder %s is a symbolic link. Remove it.", Storage.show(path));
    }
    return new WorkFolder(fs, path, WorkLock.acquire(fs, path, engine));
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

  /** Where a replace keeps the earlier output until the new one is in its place. */
  public Path previous() {
    return Storage.child(path, PREVIOUS);
  }

  public boolean isHeld() throws IOException {
    return lock.isHeld();
  }

  public void checkHeld() throws IOException {
    lock.check();
  }

  /** Deletes a folder in here by way of a rename, so that no one ever finds half of it. */
  public void discard(Path folder) throws IOException {
    if (fs.exists(folder)) {
      Path trash = Storage.child(path, TRASH + uniqueName());
      Storage.move(fs, folder, trash);
      fs.delete(trash, true);
    }
  }

  /** Removes what a killed run was deleting, and the reports of the last failure. */
  public void tidy() throws IOException {
    for (Path entry : contents()) {
      if (entry.getName().startsWith(TRASH) || entry.getName().startsWith("_report.")) {
        fs.delete(entry, true);
      }
    }
  }

  public boolean isEmpty() throws IOException {
    return contents().isEmpty();
  }

  /** Removes all that tagjoin put here, and gives up the lock. */
  public void remove() throws IOException {
    List<Path> contents = contents();
    checkHeld();
    for (Path entry : contents) {
      discard(entry);
    }
    lock.close();
    if (Storage.deleteIfEmpty(fs, path) && !Storage.isLink(path.getParent())) {
      Storage.deleteIfEmpty(fs, path.getParent());
    }
  }

  private List<Path> contents() throws IOException {
    return Storage.list(fs, path).stream()
        .map(FileStatus::getPath)
        .filter(
            entry ->
                OWN_NAME.matcher(entry.getName()).matches()
                    && !entry.getName().startsWith(WorkLock.PREFIX))
        .toList();
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
