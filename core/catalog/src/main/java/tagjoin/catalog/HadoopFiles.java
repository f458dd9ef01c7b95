package tagjoin.catalog;

import java.io.IOException;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.TagjoinException;
import tagjoin.storage.Storage;

/**
 * Gives Iceberg the file systems that the rest of tagjoin uses. Unlike with Iceberg's own
 * HadoopFileIO, a read is tried again after a passing failure, and a file is on disk once it is
 * closed, so that after a power cut no catalog points to a file that is lost.
 */
@SuppressWarnings("serial") // Iceberg serializes it only for engines that send it to their tasks.
public final class HadoopFiles extends Configured implements FileIO {
  /** The catalog calls this one by its name, and then {@link #setConf}. */
  public HadoopFiles() {}

  public HadoopFiles(Configuration conf) {
    super(conf);
  }

  @Override
  public InputFile newInputFile(String location) {
    return fileAt(location, null);
  }

  @Override
  public InputFile newInputFile(String location, long length) {
    return fileAt(location, length);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return fileAt(location, null);
  }

  @Override
  public void deleteFile(String location) {
    // After a conflict Iceberg deletes its new manifests. But a commit that was sent twice
    // conflicts with itself, and the table would lose them. So they are left to its removal of
    // orphans.
    if (location.endsWith(".avro")) {
      return;
    }
    HadoopFile file = fileAt(location, null);
    boolean unused = Uncheck.get(() -> file.fs().delete(file.path(), false));
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }

  private HadoopFile fileAt(String location, @Nullable Long length) {
    try {
      return new HadoopFile(Storage.of(new Path(location), getConf()), location, length);
    } catch (IOException | TagjoinException noFileSystem) {
      // At any other failure, Iceberg would keep trying.
      throw new NotFoundException(noFileSystem, "%s cannot be reached", location);
    }
  }
}
