package tagjoin.pipeline.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import tagjoin.common.json.Json;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.runtime.Engine;
import tagjoin.storage.Storage;

/**
 * A lease that lets one run at a time use a work folder. It works on any file system, and never
 * needs clearing by hand.
 *
 * <ol>
 *   <li>The holder is whoever created the lock file with the highest number. It touches that file
 *       regularly, as a heartbeat.
 *   <li>A newcomer watches the file's modification time, so no clocks are compared. If the time
 *       changes, the newcomer gives up.
 *   <li>If the time stays the same for the whole timeout, or the holder's process is known to be
 *       dead, the newcomer creates the file with the next number.
 * </ol>
 *
 * <p>A holder that was only paused learns in {@link #check} that it has lost the lock. The {@link
 * Fence} stops it if it does not check in time.
 */
final class WorkLock implements Closeable {
  private static final String PREFIX = "lock-";
  private static final int TOUCHES_PER_TIMEOUT = 20;
  private static final int TRIES = 10;

  private final FileSystem fs;
  private final Path file;
  private final String content = Json.write(LockHolder.thisProcess());
  private final ScheduledExecutorService heartbeat =
      Executors.newSingleThreadScheduledExecutor(
          beat -> {
            Thread thread = new Thread(beat, "tagjoin lock");
            thread.setDaemon(true);
            return thread;
          });

  /** Creates the lock file, and fails if it exists. */
  private WorkLock(FileSystem fs, Path file) throws IOException {
    this.fs = fs;
    this.file = file;
    try (OutputStream out = Storage.createPrivate(fs, file)) {
      out.write(content.getBytes(UTF_8));
    }
  }

  static WorkLock acquire(FileSystem fs, Path work, Engine engine) throws IOException {
    long timeout = engine.tuning().lockTimeoutMillis();
    for (int tries = 1; ; tries++) {
      try {
        createFolder(fs, work);
        List<Path> earlier = locksIn(fs, work);
        long number = 1;
        if (!earlier.isEmpty()) {
          Path newest = earlier.get(earlier.size() - 1);
          awaitSilence(fs, newest, timeout, engine);
          number += Long.parseLong(newest.getName().substring(PREFIX.length()));
        }
        String name = String.format(Locale.ROOT, "%s%09d", PREFIX, number);
        WorkLock lock = new WorkLock(fs, Storage.child(work, name));
        lock.start(earlier, timeout);
        return lock;
      } catch (FileAlreadyExistsException
          | FileNotFoundException
          | NoSuchFileException anotherRunWasFaster) {
        if (tries == TRIES) {
          throw anotherRunWasFaster;
        }
      }
    }
  }

  private static void createFolder(FileSystem fs, Path work) throws IOException {
    Path shared = work.getParent();
    if (!fs.exists(shared)) {
      fs.mkdirs(shared);
      // Whoever may publish beside this output needs a work folder here too.
      FsAction group = fs.getFileStatus(shared.getParent()).getPermission().getGroupAction();
      if (group.implies(FsAction.WRITE)) {
        Storage.setMode(fs, shared, Storage.mode(fs, shared.getParent()));
      }
    }
    fs.mkdirs(work, Storage.OWNER_FOLDER);
    // Setting it needlessly would clear the bit by which files inherit a team's group.
    if (!fs.getFileStatus(work).getPermission().equals(Storage.OWNER_FOLDER)) {
      fs.setPermission(work, Storage.OWNER_FOLDER);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The beat ends with its executor.
  private void start(List<Path> earlier, long timeout) throws IOException {
    for (Path dead : earlier) {
      fs.delete(dead, false);
    }
    long period = Math.max(1, timeout / TOUCHES_PER_TIMEOUT);
    heartbeat.scheduleWithFixedDelay(this::touch, period, period, TimeUnit.MILLISECONDS);
  }

  private void touch() {
    try {
      fs.setTimes(file, System.currentTimeMillis(), -1);
    } catch (IOException missed) {
      // The next beat may get through, and if the lock is lost, check says so.
    }
  }

  private static List<Path> locksIn(FileSystem fs, Path work) throws IOException {
    return Storage.list(fs, work).stream()
        .map(FileStatus::getPath)
        .filter(path -> path.getName().matches(PREFIX + "\\d{9}"))
        .toList();
  }

  private static void awaitSilence(FileSystem fs, Path lock, long timeout, Engine engine)
      throws IOException {
    long touched = fs.getFileStatus(lock).getModificationTime();
    for (int looks = 0; looks < 2 * TOUCHES_PER_TIMEOUT; looks++) {
      Optional<LockHolder> holder = Json.tryRead(Storage.readText(fs, lock), LockHolder.class);
      if (holder.isPresent() && holder.get().isKnownToBeDead()) {
        return;
      }
      if (holder.isPresent() && fs.getFileStatus(lock).getModificationTime() != touched) {
        // Writing the holder's name also counts as a change, and that holder is just as alive.
        throw TagjoinException.wrongJob(
                "Another run has locked %s: %s. Wait for it to end.",
                Storage.show(lock.getParent()), holder.get())
            .coded(ErrorCode.OUTPUT_LOCKED);
      }
      if (looks == 4) {
        String limit = Phrases.seconds(timeout);
        engine
            .progress()
            .say("The last run's lock shows no activity; taking it over within " + limit + ".");
      }
      engine.pause(timeout / (2 * TOUCHES_PER_TIMEOUT));
    }
  }

  private boolean isHeld() throws IOException {
    List<Path> locks = locksIn(fs, file.getParent());
    try {
      return !locks.isEmpty()
          && locks.get(locks.size() - 1).equals(file)
          && Storage.readText(fs, file).equals(content);
    } catch (FileNotFoundException takenOverMeanwhile) {
      return false;
    }
  }

  /** Call before each change that another run would see. */
  void check() throws IOException {
    if (!isHeld()) {
      throw TagjoinException.broken(
          "Another run has taken over %s, since this run had stopped renewing its lock.",
          Storage.show(file.getParent()));
    }
  }

  @Override
  public void close() throws IOException {
    heartbeat.shutdownNow();
    if (isHeld()) {
      fs.delete(file, false);
    }
  }
}
