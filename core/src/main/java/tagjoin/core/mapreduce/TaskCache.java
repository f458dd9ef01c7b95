package tagjoin.core.mapreduce;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import tagjoin.core.storage.Storage;

/**
 * Files that every task of a job reads. On YARN each node fetches them once, by the distributed
 * cache.
 */
public final class TaskCache {
  private static final String LINK = "tagjoin-cached-";

  private TaskCache() {}

  static void add(Job job, List<Path> files) throws IOException {
    for (int i = 0; i < files.size(); i++) {
      URI file = files.get(i).toUri();
      // Hadoop keeps the list in a setting, so these would split or be expanded. Tasks then read in
      // place.
      if (!Storage.isLocal(files.get(i)) && file.toString().matches("[^,$%*?\\[\\]{}]*")) {
        job.addCacheFile(URI.create(file + "#" + LINK + i));
      }
    }
  }

  /** Where this task best reads the file that has position {@code index} in the job's list. */
  public static Path find(Task task, int index, Path original) {
    java.nio.file.Path link = java.nio.file.Path.of(LINK + index);
    boolean cached =
        task.conf().get(MRJobConfig.CACHE_FILES, "").contains(LINK) && Files.exists(link);
    return cached ? Storage.local(link) : original;
  }
}
