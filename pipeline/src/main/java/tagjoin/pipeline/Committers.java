package tagjoin.pipeline;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.commit.rename.RenameCommitter;
import tagjoin.spec.Location;
import tagjoin.storage.Storage;

/** The only place that chooses a {@link Committer}. */
public final class Committers {
  private Committers() {}

  /** Throws if the output cannot be published there. */
  public static Committer forWriting(Location out, Configuration conf) throws IOException {
    return RenameCommitter.forWriting(out, conf);
  }

  /** For an output, a copy of one, or a folder that holds some, on any file system. */
  public static Committer at(Path path, Configuration conf) throws IOException {
    return new RenameCommitter(Storage.of(path, conf), path);
  }
}
