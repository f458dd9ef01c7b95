package tagjoin.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.util.EnumSet;
import java.util.function.Consumer;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import tagjoin.common.message.Causes;

/**
 * Makes files and renames survive a power cut, by forcing them to disk (fsync). HDFS and a local
 * disk need different calls, so a caller makes both:
 *
 * <ul>
 *   <li>HDFS can force a file only while it is written, so the writer uses {@link #create}. The
 *       name node forces its edit log before it answers a rename.
 *   <li>A local disk can force a file at any time, so the publisher calls {@link #forceAll} before
 *       its rename and {@link #forceFolder} after it.
 * </ul>
 */
public final class DurableWrites {
  private static final int BUFFER_BYTES = 64 << 10;

  private final FileSystem fs;
  private final Consumer<String> warn;
  private boolean warned;

  /** The first folder that cannot be forced is reported to {@code warn}. */
  public DurableWrites(FileSystem fs, Consumer<String> warn) {
    this.fs = fs;
    this.warn = warn;
  }

  /**
   * Creates a file whose blocks the data nodes force as they close each one. A call of {@code
   * hsync} would force only the last block.
   */
  public static FSDataOutputStream create(FileSystem fs, Path file, FsPermission permission)
      throws IOException {
    fs.mkdirs(file.getParent());
    // ViewFs and WebHDFS drop the flags of a plain create, and pass on those of this one.
    return fs.createNonRecursive(
        file,
        permission,
        EnumSet.of(CreateFlag.CREATE, CreateFlag.SYNC_BLOCK),
        BUFFER_BYTES,
        fs.getDefaultReplication(file),
        fs.getDefaultBlockSize(file),
        null);
  }

  public static void writeText(FileSystem fs, Path file, String text) throws IOException {
    try (OutputStream out = create(fs, file, FsPermission.getFileDefault())) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /** Forces every file and folder under a local folder, and the folder itself. */
  public void forceAll(Path folder) throws IOException {
    if (!Storage.isLocal(folder)) {
      return;
    }
    for (FileStatus entry : Storage.listExisting(fs, folder)) {
      if (entry.isDirectory()) {
        forceAll(entry.getPath());
      } else {
        forceFile(entry.getPath());
      }
    }
    forceFolder(folder);
  }

  public void forceFile(Path file) throws IOException {
    try {
      force(file);
    } catch (IOException e) {
      // "Input/output error" does not say where.
      throw new IOException(
          Storage.show(file) + " cannot be forced to disk: " + Causes.asMessage(e).withoutValues());
    }
  }

  /** Forces a folder and all above it, any of which this run or an earlier one may have made. */
  public void forcePathTo(Path folder) {
    for (Path above = folder; above != null; above = above.getParent()) {
      forceFolder(above);
    }
  }

  /**
   * Forces a folder's entries, which makes a rename into or out of it durable. A failure is only a
   * warning: some file systems refuse this for every folder, and in Java only a localized message
   * distinguishes that from a failing disk.
   */
  public void forceFolder(Path folder) {
    try {
      force(folder);
    } catch (AccessDeniedException notOurs) {
      // A folder such as /home may grant execute permission but not read permission.
    } catch (IOException e) {
      if (!warned) {
        warned = true;
        warn.accept(
            "The folder %s cannot be forced to disk (%s), so a power cut soon after this run may undo it."
                .formatted(Storage.show(folder), Causes.describe(e)));
      }
    }
  }

  private static void force(Path path) throws IOException {
    if (Storage.isLocal(path)) {
      try (FileChannel channel = FileChannel.open(Storage.asLocal(path))) {
        channel.force(true);
      }
    }
  }
}
