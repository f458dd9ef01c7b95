package tagjoin.ingest.listing;

import java.io.IOException;
import org.apache.hadoop.fs.FileChecksum;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.core.job.Place;
import tagjoin.core.storage.Storage;

/**
 * A file of a table.
 *
 * @param name what messages and {@code _file} call it: its path as the job would write it
 * @param stamp changes whenever the content does, and is known without reading the file
 */
public record InputFile(Path path, String name, long bytes, String stamp) {
  static InputFile of(FileSystem fs, FileStatus file, String name) throws IOException {
    FileChecksum checksum =
        Storage.isLocal(file.getPath()) ? null : fs.getFileChecksum(file.getPath());
    return new InputFile(
        file.getPath(),
        name,
        file.getLen(),
        checksum == null ? Storage.changeTime(file) : checksum.toString());
  }

  public Place line(long line) {
    return new Place(name, line);
  }
}
