package tagjoin.storage;

import java.io.IOException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.function.IORunnable;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The path, size and checksum of a file that tagjoin wrote, taken when the file was closed.
 *
 * @param path relative to the folder of the manifest or report that lists it
 */
public record StoredFile(String path, long bytes, String crc32c) {
  private static final int READ_BYTES = 1 << 17;

  public static StoredFile of(String path, long bytes, long crc32c) {
    return new StoredFile(path, bytes, HexFormat.of().toHexDigits((int) crc32c));
  }

  public static List<StoredFile> under(String folder, Collection<StoredFile> files) {
    return files.stream().filter(file -> file.path.startsWith(folder + "/")).toList();
  }

  public static long totalBytes(Collection<StoredFile> files) {
    return files.stream().mapToLong(StoredFile::bytes).sum();
  }

  public Path in(Path folder) {
    return Storage.child(folder, path);
  }

  /** Returns the same file under a new path, after a move. */
  public StoredFile at(String otherPath) {
    return new StoredFile(otherPath, bytes, crc32c);
  }

  /** Returns the same file with its path relative to {@code folder}. */
  public StoredFile within(String folder) {
    return at(path.substring(folder.length() + 1));
  }

  /** Reads the file, to see whether it still has this size and checksum. */
  public boolean isIntactIn(FileSystem fs, Path folder) throws IOException {
    return isIntactIn(fs, folder, IORunnable.noop());
  }

  /**
   * Checks the file from inside a task. It calls {@code heartbeat} as it reads, since Hadoop kills
   * a task that reports no progress.
   */
  public boolean isIntactIn(FileSystem fs, Path folder, IORunnable heartbeat) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(fs.open(in(folder)), new CRC32C())) {
      byte[] buffer = new byte[READ_BYTES];
      long length = 0;
      for (int read = 0; read >= 0; read = in.read(buffer)) {
        length += read;
        heartbeat.run();
      }
      return equals(of(path, length, in.getChecksum().getValue()));
    } catch (ChecksumException everyReplicaIsBad) {
      return false;
    }
  }
}
