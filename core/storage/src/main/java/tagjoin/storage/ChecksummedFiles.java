package tagjoin.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** Creates files, and keeps the size and checksum of each for a manifest. */
public final class ChecksummedFiles {
  private static final int BUFFER_BYTES = 64 << 10;

  private final FileSystem fs;
  private final Path folder;
  private final String listedUnder;
  private final List<StoredFile> made = new ArrayList<>();
  private final Set<FSDataOutputStream> open = new HashSet<>();

  /** Files are created in {@code folder}, and listed as lying in {@code listedUnder}. */
  public ChecksummedFiles(FileSystem fs, Path folder, String listedUnder) {
    this.fs = fs;
    this.folder = folder;
    this.listedUnder = listedUnder;
  }

  /** The files that have been closed. */
  public List<StoredFile> made() {
    return List.copyOf(made);
  }

  /** A file that only a later stage reads. If a power cut spoils it, its stage is redone. */
  public OutputStream create(String name) throws IOException {
    return checksummed(name, fs.create(Storage.child(folder, name), false, BUFFER_BYTES));
  }

  /** A file that may be published, and so must be {@link DurableWrites}. */
  public OutputStream createForOutput(String name) throws IOException {
    return checksummed(
        name, DurableWrites.create(fs, Storage.child(folder, name), FsPermission.getFileDefault()));
  }

  private OutputStream checksummed(String name, FSDataOutputStream file) {
    open.add(file);
    return new CheckedOutputStream(file, new CRC32C()) {
      @Override
      public void close() throws IOException {
        if (open.remove(file)) {
          long bytes = file.getPos();
          file.close();
          made.add(StoredFile.of(listedUnder + "/" + name, bytes, getChecksum().getValue()));
        }
      }
    };
  }

  /** Reads a file that has been closed, where it is now. */
  public InputStream open(String name) throws IOException {
    return fs.open(Storage.child(folder, name));
  }

  /** Closes the files that a failure left open. They are half written, so none is listed. */
  public void abandon() {
    open.forEach(IOUtils::closeQuietly);
    open.clear();
  }

  /**
   * A file for the output that only its owner may read. Its folder must be closed to others while
   * it is made.
   */
  public OutputStream createPrivate(String name) throws IOException {
    OutputStream file = createForOutput(name);
    fs.setPermission(Storage.child(folder, name), Storage.OWNER_FILE);
    return file;
  }
}
