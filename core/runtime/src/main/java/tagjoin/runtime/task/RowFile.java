package tagjoin.runtime.task;

import java.util.List;
import org.apache.hadoop.fs.Path;
import tagjoin.storage.StoredFile;

/** A SequenceFile of rows, as a map task is given it. */
public record RowFile(Path file, long bytes) implements InputItem {
  public static List<RowFile> of(List<StoredFile> files, Path work) {
    return files.stream().map(file -> new RowFile(file.in(work), file.bytes())).toList();
  }
}
