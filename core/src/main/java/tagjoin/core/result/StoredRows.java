package tagjoin.core.result;

import java.util.List;
import tagjoin.core.storage.StoredFile;

/** Some rows, and the files that hold them. */
public record StoredRows(long count, List<StoredFile> files) {
  public long bytes() {
    return StoredFile.totalBytes(files);
  }
}
