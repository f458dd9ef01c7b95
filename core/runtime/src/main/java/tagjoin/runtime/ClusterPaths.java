package tagjoin.runtime;

import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.storage.Storage;

/**
 * Refuses local paths in a job for a cluster, where a file: path is a different file on each node
 * unless they all mount that disk.
 */
public final class ClusterPaths {
  private static final String SHARED_DISK = "tagjoin.shared.disk";

  private ClusterPaths() {}

  public static void refuseLocal(JobSpec job, Configuration conf) {
    refuseLocal(job.paths(), conf);
  }

  static void refuseLocal(Stream<Location> paths, Configuration conf) {
    Optional<Location> local = paths.filter(path -> Storage.isLocal(path.root(conf))).findFirst();
    if (local.isPresent() && !conf.getBoolean(SHARED_DISK, false)) {
      throw TagjoinException.wrongJob(
          "%s is on this machine's disk, where the cluster's tasks cannot see it. Nothing was run."
              + " Give it as /… or hdfs://…, or put the job file on HDFS. If you meant to run"
              + " without the cluster, set -D mapreduce.framework.name=local. If every node mounts"
              + " that disk, set -D %s=true.",
          Phrases.quoted(local.get().written()), SHARED_DISK);
    }
  }
}
