package tagjoin.runtime.local;

import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskID;
import tagjoin.data.bytes.Bytes;
import tagjoin.runtime.shuffle.TaggedKey;

/**
 * Holds the {@link InMemoryMapOutput} of each map task of a {@link LocalJob}, which saves the
 * shuffle a sort, the disk and two copies. Output that does not fit goes through Hadoop's sort
 * buffer, and {@link LocalShuffle} merges both.
 */
public final class InMemoryShuffle {
  private static final String BYTES_PER_TASK = "tagjoin.held.bytes";

  private final Map<TaskID, InMemoryMapOutput> byTask = new ConcurrentSkipListMap<>();

  /** Configures each map task of a job to keep up to {@code bytesPerTask} in memory. */
  public static void serve(Configuration job, long bytesPerTask) {
    job.setInt(BYTES_PER_TASK, Math.toIntExact(bytesPerTask));
    job.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, Collector.class.getName());
  }

  /** Returns the outputs in the order of the map tasks. */
  static Collection<InMemoryMapOutput> blocksOf(Configuration job) throws IOException {
    return of(job).byTask.values();
  }

  private static InMemoryShuffle of(Configuration job) throws IOException {
    return LocalJob.of(job).orElseThrow().shuffle();
  }

  void clear() {
    byTask.values().forEach(InMemoryMapOutput::release);
    byTask.clear();
  }

  /** Keeps in memory what fits, and passes the rest to Hadoop's sort buffer. */
  static final class Collector extends MapTask.MapOutputBuffer<TaggedKey, Bytes> {
    private InMemoryMapOutput blocks = new InMemoryMapOutput(0);

    @Override
    public void init(MapOutputCollector.Context task) throws IOException, ClassNotFoundException {
      super.init(task);
      blocks = new InMemoryMapOutput(task.getJobConf().getInt(BYTES_PER_TASK, 0));
      of(task.getJobConf()).byTask.put(task.getMapTask().getTaskID().getTaskID(), blocks);
    }

    @Override
    public synchronized void collect(TaggedKey key, Bytes value, int reducer) throws IOException {
      if (!blocks.add(key, value)) {
        super.collect(key, value, reducer);
      }
    }

    @Override
    public void flush() throws IOException, ClassNotFoundException, InterruptedException {
      blocks.sort();
      super.flush();
    }
  }
}
