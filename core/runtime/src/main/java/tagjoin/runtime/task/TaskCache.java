package tagjoin.runtime.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.UUID;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import tagjoin.data.row.BlockSink;
import tagjoin.formats.block.BlockFiles;
import tagjoin.storage.Storage;

/**
 * Files that every task of a job reads. On YARN each node fetches them once, by the distributed
 * cache.
 */
public final class TaskCache {
  private static final String LINK = "tagjoin-cached-";

  private TaskCache() {}

  public static void add(Job job, List<Path> files) throws IOException {
    for (Path path : new LinkedHashSet<>(files)) {
      URI file = path.toUri();
      // Hadoop keeps the list in a setting, where these characters would split or be expanded.
      // Tasks read such a file from where it is.
      if (!Storage.isLocal(path) && file.toString().matches("[^,$%*?\\[\\]{}]*")) {
        job.addCacheFile(URI.create(file + "#" + linkTo(path)));
      }
    }
  }

  /** Reads the job's cached files of blocks. */
  public static BlockFiles of(Task task) {
    return (file, bytes, blocks) -> {
      java.nio.file.Path link = java.nio.file.Path.of(linkTo(file));
      boolean cached =
          task.conf().get(MRJobConfig.CACHE_FILES, "").contains(LINK) && Files.exists(link);
      task.readBlocks(new RowFile(cached ? Storage.local(link) : file, bytes), blocks);
    };
  }

  /** Returns a function that reads all of some cached files. */
  public static IOConsumer<BlockSink> all(Task task, List<RowFile> files) {
    return blocks -> {
      for (RowFile file : files) {
        of(task).read(file.file(), file.bytes(), blocks);
      }
    };
  }

  private static String linkTo(Path file) {
    return LINK + UUID.nameUUIDFromBytes(file.toString().getBytes(UTF_8));
  }
}
