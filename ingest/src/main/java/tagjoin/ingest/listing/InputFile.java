package tagjoin.ingest.listing;

import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.catalog.SnapshotFile;
import tagjoin.common.json.NotFingerprinted;
import tagjoin.common.json.StoredNames;
import tagjoin.storage.Storage;

/**
 * A file that a table's path finds. Reports store a fingerprint of it, so a new field is null by
 * default.
 *
 * @param name what messages and {@code _file} call it: its path as the job would write it
 * @param stamp the file's version, which changes whenever the content does
 * @param identity tells it from another file that takes its name and has the same size and version
 * @param within what the path names inside it, if it is a zip archive
 * @param partitions the values of the folders called NAME=VALUE that the listing went through
 * @param spool where its content is, if it is a pipe
 * @param inSnapshot what its table says of it, if it is an Iceberg table's data file
 */
public record InputFile(
    Path path,
    String name,
    long bytes,
    String stamp,
    Identity identity,
    @Nullable String within,
    @Nullable Map<String, String> partitions,
    @NotFingerprinted @Nullable Path spool,
    @NotFingerprinted @Nullable SnapshotFile inSnapshot) {
  /** A checksum of less than this could be matched by guessing the content. */
  public static final int GUESSABLE_BYTES = 1024;

  /** For a local file, whose version is only a time: its inode and its path with links resolved. */
  public record Identity(String text) {}

  static final StoredNames STORED =
      StoredNames.NONE
          .with(
              InputFile.class, "path name bytes stamp identity within partitions spool in_snapshot")
          .with(Identity.class, "text");

  public InputFile(Path path, String name, long bytes, String stamp, Identity identity) {
    this(path, name, bytes, stamp, identity, null, null, null, null);
  }

  InputFile foundAs(@Nullable String within, Map<String, String> partitions) {
    Map<String, String> values = partitions.isEmpty() ? null : partitions;
    return new InputFile(path, name, bytes, stamp, identity, within, values, spool, inSnapshot);
  }

  /** Where to read it. */
  public Path content() {
    return spool == null ? path : spool;
  }

  /** A short name for this state of this file, which a report may show to anyone. */
  String version() {
    boolean guessable = (spool != null || !Storage.isLocal(path)) && bytes < GUESSABLE_BYTES;
    return STORED.fingerprint(bytes, guessable ? "" : stamp, identity);
  }
}
