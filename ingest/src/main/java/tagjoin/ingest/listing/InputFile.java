package tagjoin.ingest.listing;

import org.apache.hadoop.fs.Path;
import tagjoin.core.job.Place;
import tagjoin.core.storage.Fingerprint;
import tagjoin.core.storage.Storage;

/**
 * A file of a table.
 *
 * @param name what messages and {@code _file} call it: its path as the job would write it
 * @param stamp changes whenever the content does, and is known without reading the file
 * @param identity tells it from another file that takes its name and has the same size and stamp
 */
public record InputFile(Path path, String name, long bytes, String stamp, Identity identity) {
  /** A checksum of less than this could be matched by guessing the content. */
  private static final int GUESSABLE_BYTES = 1024;

  /** On a disk, where a stamp is only a time: the inode, and the path with its links followed. */
  public record Identity(String text) {}

  /** A short name for this state of this file, which a report may show to anyone. */
  String version() {
    boolean guessable = !Storage.isLocal(path) && bytes < GUESSABLE_BYTES;
    return Fingerprint.of(bytes, guessable ? "" : stamp, identity);
  }

  public Place line(long line) {
    return new Place(name, line);
  }
}
