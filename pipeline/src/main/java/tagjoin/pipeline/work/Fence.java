package tagjoin.pipeline.work;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.storage.Storage;

/**
 * Stops a run that has lost its lock from renaming anything, however late it finds out.
 *
 * <p>Checking the lock is not enough, since a run can be paused between the check and the rename.
 * So each holder has a folder of its own, and every rename goes into it or out of it. A new holder
 * first renames the earlier holders' folders, and from then on the file system itself refuses their
 * renames:
 *
 * <pre>
 * A: checks its lock, is paused
 * B: takes the lock, renames run-A to ended-1, publishes
 * A: resumes, renames OUT to run-A/previous: there is no such folder
 * </pre>
 */
record Fence(FileSystem fs, WorkLock lock, Path folder) {
  private static final String HELD = "run-";
  private static final String ENDED = "ended-";

  /** Makes the holder's own folder in {@code work}, and takes away those of earlier holders. */
  static Fence raise(FileSystem fs, Path work, WorkLock lock) throws IOException {
    List<Path> earlier = foldersIn(fs, work, HELD);
    Path own = Storage.child(work, HELD + WorkFolder.uniqueName());
    fs.mkdirs(own);
    // The lock was still ours after the listing, so no later holder's folder is in it.
    lock.check();
    for (Path other : earlier) {
      try {
        Storage.move(fs, other, Storage.child(work, ENDED + WorkFolder.uniqueName()));
      } catch (IOException e) {
        // It is just as good if its holder has removed it meanwhile.
        if (fs.exists(other)) {
          throw e;
        }
      }
    }
    return new Fence(fs, lock, own);
  }

  /** The folders that were taken away from earlier holders, with whatever those left in them. */
  List<Path> ended() throws IOException {
    return foldersIn(fs, folder.getParent(), ENDED);
  }

  /** One of the two paths must be in {@link #folder}. */
  void move(Path from, Path to, boolean overEmptyFolder) throws IOException {
    if (!Storage.isWithin(from, folder) && !Storage.isWithin(to, folder)) {
      throw new IllegalArgumentException("Nothing fences the rename of " + from + " to " + to);
    }
    // Creating a file also creates its folders, so a run that resumed after losing its lock may
    // have recreated its own folder.
    lock.check();
    try {
      if (overEmptyFolder) {
        Storage.replace(fs, from, to);
      } else {
        Storage.move(fs, from, to);
      }
    } catch (IOException refused) {
      lock.check();
      throw refused;
    }
  }

  private static List<Path> foldersIn(FileSystem fs, Path work, String prefix) throws IOException {
    return Storage.list(fs, work).stream()
        .map(FileStatus::getPath)
        .filter(path -> path.getName().matches(prefix + "\\p{XDigit}+"))
        .toList();
  }
}
