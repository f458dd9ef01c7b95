package tagjoin.storage;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * One attempt at one stage. It writes only in its own folder, so the files of two attempts never
 * mix.
 *
 * @param work the work folder, which the paths of {@link StoredFile}s start from
 */
public record Attempt(Path work, String name) {
  public Path folder() {
    return Storage.child(work, name);
  }

  /** Those of {@code files} that this attempt wrote in one of its folders. */
  public List<StoredFile> filesIn(String folder, Collection<StoredFile> files) {
    return StoredFile.under(name + "/" + folder, files);
  }

  /**
   * Creates the files that the driver writes itself. Each task has its own {@link
   * ChecksummedFiles}.
   */
  public ChecksummedFiles files(Configuration conf) throws IOException {
    return new ChecksummedFiles(Storage.of(work, conf), folder(), name);
  }

  /**
   * Deletes the files of one of this attempt's MapReduce jobs, so that the job can be redone
   * another way.
   */
  public void delete(List<StoredFile> files, Configuration conf) throws IOException {
    for (StoredFile file : files) {
      Storage.of(work, conf).delete(file.in(work), false);
    }
  }
}
