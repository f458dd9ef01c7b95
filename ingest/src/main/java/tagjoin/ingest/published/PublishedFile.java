package tagjoin.ingest.published;

import java.io.IOException;
import org.apache.commons.io.function.IORunnable;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.TagjoinException;
import tagjoin.storage.StoredFile;

/**
 * A part or a receipt of one of tagjoin's outputs, as its report lists it.
 *
 * @param folder the output
 */
public record PublishedFile(Path folder, StoredFile stored) {
  /** Reads the whole file. Throws unless it has the report's checksum. */
  public void check(FileSystem fs, String name, IORunnable heartbeat) throws IOException {
    if (!stored.isIntactIn(fs, folder, heartbeat)) {
      throw changed(name + " does not have the checksum that its output's report gives");
    }
  }

  static TagjoinException changed(String how) {
    return TagjoinException.unfitData(
            "%s, so the output has changed since it was published. Restore it, or publish it again"
                + " with --replace. To read files that were changed on purpose, copy them out of"
                + " the output.",
            how)
        .coded(ErrorCode.DAMAGED_INPUT);
  }
}
