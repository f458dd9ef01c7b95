package tagjoin.pipeline;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.commit.iceberg.IcebergCommitter;
import tagjoin.pipeline.commit.rename.RenameCommitter;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.storage.Storage;

/** The only place that chooses a {@link Committer}. */
public final class Committers {
  private Committers() {}

  /** Throws if the job's output cannot be published there. */
  public static Committer forWriting(JobSpec job, Configuration conf) throws IOException {
    return job.output().iceberg() != null
        ? IcebergCommitter.forWriting(job, conf)
        : RenameCommitter.forWriting(job.output().path(), conf);
  }

  /**
   * For reading the job's outputs at or below {@code place}, which is its output's path or a folder
   * above that.
   */
  public static Committer of(JobSpec job, Location place, Configuration conf) throws IOException {
    return job.output().iceberg() != null
        ? IcebergCommitter.at(job, place.resolve(conf), conf)
        : at(place.resolve(conf), conf);
  }

  /** For an output, a copy of one, or a folder that holds some, on any file system. */
  public static Committer at(Path path, Configuration conf) throws IOException {
    return new RenameCommitter(Storage.of(path, conf), path);
  }
}
