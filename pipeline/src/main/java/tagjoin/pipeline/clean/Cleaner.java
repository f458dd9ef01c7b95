package tagjoin.pipeline.clean;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.pipeline.Committers;
import tagjoin.pipeline.commit.Recovery;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.runtime.Engine;
import tagjoin.storage.Storage;

/**
 * Removes the work folders that no run is using, for {@code tagjoin clean}. If an interrupted
 * replace left an output in one, that output is put back first.
 */
public final class Cleaner {

  private final Engine engine;
  private final Consumer<String> say;
  private long freed;

  public Cleaner(Engine engine, Consumer<String> say) {
    this.engine = engine;
    this.say = say;
  }

  public long freed() {
    return freed;
  }

  /**
   * Cleans the work folder of the output {@code path}, and those of outputs in the folders below
   * it. Returns false if there is neither such a path nor a work folder for it.
   */
  public boolean clean(Path path) throws IOException {
    FileSystem fs = Storage.of(path, engine.conf());
    boolean hasWork = !path.isRoot() && fs.exists(WorkFolder.of(path));
    if (hasWork) {
      cleanFor(fs, path);
    }
    search(fs, path, 0);
    return hasWork || fs.exists(path);
  }

  private void search(FileSystem fs, Path folder, int depth) throws IOException {
    for (FileStatus entry : Storage.list(fs, folder)) {
      String name = entry.getPath().getName();
      if (!entry.isDirectory() || Storage.isLink(entry.getPath())) {
        continue;
      }
      if (name.equals(WorkFolder.PARENT)) {
        for (FileStatus work : Storage.list(fs, entry.getPath())) {
          if (work.isDirectory()) {
            cleanFor(fs, Storage.child(folder, work.getPath().getName()));
          }
        }
      } else if (WorkFolder.mayHoldOutputs(name, depth)) {
        try {
          search(fs, entry.getPath(), depth + 1);
        } catch (AccessDeniedException | AccessControlException someoneElses) {
          say.accept(
              "Skipped "
                  + Storage.show(entry.getPath())
                  + ", which you have no permission to read.");
        }
      }
    }
  }

  private void cleanFor(FileSystem fs, Path out) throws IOException {
    String shown = Storage.show(WorkFolder.of(out));
    try (WorkFolder work = WorkFolder.lock(out, engine)) {
      Recovery.begin(Committers.at(out, engine.conf()), work, engine.progress());
      long bytes =
          Storage.filesUnder(fs, work.path()).values().stream().mapToLong(FileStatus::getLen).sum();
      work.remove();
      freed += bytes;
      say.accept("Removed " + shown + " (" + Phrases.size(bytes) + ").");
    } catch (TagjoinException | FileSystemException | AccessControlException notOursToRemove) {
      say.accept("Kept " + shown + ". " + TagjoinException.from(notOursToRemove).getMessage());
    }
  }
}
