package tagjoin.runtime;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.DiskChecker;
import tagjoin.common.message.Causes;
import tagjoin.common.message.TagjoinException;
import tagjoin.storage.RawLocalDisk;
import tagjoin.storage.Storage;

/**
 * A private temporary folder for one process. The process holds a lock in it, which the system
 * releases however the process ends, so a later one can tell that the folder is abandoned.
 */
public final class ScratchFolder implements Closeable {
  private static final String PREFIX = "tagjoin-scratch-";
  private static final String OWN_PREFIX = PREFIX + ProcessHandle.current().pid() + "-";
  private static final String LOCK = "lock";
  private static final Path LINKS = Path.of("/tmp");
  private static final int DELETE_TRIES = 20;

  private final Path folder;
  private final FileChannel lock;

  private ScratchFolder(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  public static ScratchFolder create() {
    try {
      return createLocked();
    } catch (IOException e) {
      throw unusable(Causes.asMessage(e).withoutValues()).because(e);
    }
  }

  private static ScratchFolder createLocked() throws IOException {
    removeAbandoned();
    Path folder = Files.createTempDirectory(temporary(), OWN_PREFIX);
    // Rename the lock file only once it is locked, or another process could think it abandoned.
    Path unnamed = folder.resolve("new");
    FileChannel lock =
        FileChannel.open(unnamed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    lock.lock();
    Files.move(unnamed, folder.resolve(LOCK));
    return new ScratchFolder(folder, lock);
  }

  /** Removes the folders of this user's processes that were killed, and returns the bytes freed. */
  public static long removeAbandoned() throws IOException {
    long freed = 0;
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(temporary(), PREFIX + "*")) {
      for (Path folder : folders) {
        // Closing any channel on a file drops this process's lock on it.
        if (!folder.getFileName().toString().startsWith(OWN_PREFIX)) {
          freed += removeIfAbandoned(folder);
        }
      }
    }
    return freed;
  }

  private static long removeIfAbandoned(Path folder) {
    try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
      boolean ours =
          Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS)
              .getName()
              .equals(System.getProperty("user.name"));
      if (!ours || lock.tryLock() == null) {
        return 0;
      }
      long bytes = PathUtils.sizeOfDirectory(folder);
      delete(folder);
      return bytes;
    } catch (IOException | OverlappingFileLockException notOursOrGone) {
      return 0;
    }
  }

  private static Path temporary() {
    return Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
  }

  /** Whether the path lies in one of this process's folders, and so will not outlive it. */
  public static boolean holds(String localPath) {
    return Stream.of(temporary(), LINKS)
        .anyMatch(parent -> localPath.startsWith(parent.resolve(OWN_PREFIX).toString()));
  }

  public Path folder() {
    return folder;
  }

  /**
   * The folder, or a new link to it if its path has a comma. Hadoop reads its setting for the
   * shuffle's folder as a list, and has no escape.
   */
  Path pathWithoutCommas() {
    try {
      return needsALink(folder) ? Files.createSymbolicLink(linkTo(folder), folder) : folder;
    } catch (IOException e) {
      throw TagjoinException.broken(
              "Hadoop cannot use the temporary folder %s, which has a comma in its path, and no"
                  + " link to it can be made in %s. Choose another with"
                  + " JAVA_OPTS=-Djava.io.tmpdir=DIR.",
              temporary(), LINKS)
          .because(e);
    }
  }

  private static boolean needsALink(Path folder) {
    return folder.toString().contains(",");
  }

  private static Path linkTo(Path folder) {
    return LINKS.resolve(folder.getFileName());
  }

  /**
   * Explains a failure. Hadoop reports a full temporary folder as a spill with no valid directory.
   */
  TagjoinException explain(Throwable failure) {
    TagjoinException plain = TagjoinException.from(failure);
    if (ExceptionUtils.indexOfType(failure, DiskChecker.DiskErrorException.class) >= 0) {
      return unusable("it has no room for the shuffle").because(failure);
    }
    String cause = Causes.asMessage(failure).withoutValues();
    return holds(cause) && cause.contains(": ")
        ? unusable(cause.substring(cause.lastIndexOf(": ") + 2)).because(failure)
        : plain;
  }

  private static TagjoinException unusable(String cause) {
    return TagjoinException.broken(
        "The temporary folder %s is full or cannot be written (%s). A run may need as much room"
            + " there as its inputs take. Free some space, or choose another folder with"
            + " JAVA_OPTS=-Djava.io.tmpdir=DIR.",
        temporary(), cause);
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      delete(folder);
    }
  }

  /** Hadoop's local runner reports a job done while its threads still make and delete files. */
  private static void delete(Path folder) throws IOException {
    if (needsALink(folder)) {
      Files.deleteIfExists(linkTo(folder));
    }
    try (FileSystem disk = RawLocalDisk.with(new Configuration(false))) {
      for (int tries = 1; ; tries++) {
        try {
          disk.delete(Storage.local(folder), true);
          return;
        } catch (DirectoryNotEmptyException stillInUse) {
          if (tries == DELETE_TRIES) {
            throw stillInUse;
          }
        }
      }
    }
  }
}
