package tagjoin.storage;

import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The local file system that Hadoop's local runner gets: {@link RawLocalDisk}, with no .crc files.
 */
public class LocalDisk extends LocalFileSystem {
  public LocalDisk() {
    this(new RawLocalDisk());
  }

  protected LocalDisk(RawLocalDisk raw) {
    super(raw);
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }

  /** Hadoop looks for this file even with checksums off, and fails on a name with a colon. */
  @Override
  public Path getChecksumFile(Path file) {
    return Storage.child(file.getParent(), "." + file.getName() + ".crc");
  }
}
