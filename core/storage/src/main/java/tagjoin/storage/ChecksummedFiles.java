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

  /** Creates files in {@code folder}, and lists their paths under {@code listedUnder}. */
  public ChecksummedFiles(FileSystem fs, Path folder, String listedUnder) {
    this.fs = fs;
    this.folder = folder;
    this.listedUnder = listedUnder;
  }

  /** The files that have been closed. */
  public List<StoredFile> made() {
    return List.copyOf(made);
  }

  /**
   * Creates a file that only a later stage reads. It is not synced: if a power cut damages it, its
   * stage is redone.
   */
  public OutputStream create(String name) throws IOException {
    return checksummed(name, fs.create(Storage.child(folder, name), false, BUFFER_BYTES));
  }

  /**
   * Creates a file that may be published, and so must survive a power cut. See {@link
   * DurableWrites}.
   */
  public OutputStream createForOutput(String name) throws IOException {
    return createForOutput(name, FsPermission.getFileDefault());
  }

  /** The same, with no more than {@code permission} from the start. */
  public OutputStream createForOutput(String name, FsPermission permission) throws IOException {
    return checksummed(name, DurableWrites.create(fs, Storage.child(folder, name), permission));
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

  /** Opens a file that was created here and has been closed. */
  public InputStream open(String name) throws IOException {
    return fs.open(Storage.child(folder, name));
  }

  /** Closes the files that a failure left open. They are half written, so none is listed. */
  public void abandon() {
    open.forEach(IOUtils::closeQuietly);
    open.clear();
  }

  /**
   * Creates an output file that only its owner may read. The permission is set after the file is
   * created, so its folder must be closed to others until then.
   */
  public OutputStream createPrivate(String name) throws IOException {
    OutputStream file = createForOutput(name);
    fs.setPermission(Storage.child(folder, name), Storage.OWNER_FILE);
    return file;
  }
}
