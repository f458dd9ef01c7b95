package tagjoin.runtime;

import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;
import tagjoin.runtime.local.LocalShuffle;
import tagjoin.runtime.task.Task;
import tagjoin.storage.LocalDisk;
import tagjoin.storage.Storage;

/**
 * Configures Hadoop's in-process runner to be fast and to keep its files in the scratch folder, and
 * captures why a job failed.
 */
final class LocalRunner implements Closeable {

  private static final Logger LOG = Logger.getLogger(LocalJobRunner.class);

  private final Map<String, CompletableFuture<Throwable>> failures = new ConcurrentHashMap<>();

  /** The runner only logs why a job failed, with the job's id as the message. */
  private final AppenderSkeleton listener =
      new AppenderSkeleton() {
        @Override
        protected void append(LoggingEvent event) {
          if (event.getThrowableInformation() != null) {
            failureOf(String.valueOf(event.getMessage()))
                .complete(event.getThrowableInformation().getThrowable());
          }
        }

        @Override
        public boolean requiresLayout() {
          return false;
        }

        @Override
        public void close() {}
      };

  LocalRunner() {
    LOG.addAppender(listener);
  }

  static boolean isChosen(Configuration conf) {
    return conf.get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME)
        .equals(MRConfig.LOCAL_FRAMEWORK_NAME);
  }

  static void configure(Configuration conf, Resources resources, ScratchFolder scratch) {
    conf.setClass("fs.file.impl", conf.getClass("fs.file.impl", LocalDisk.class), FileSystem.class);
    // The cache may already hold Hadoop's own local file system.
    conf.setBoolean("fs.file.impl.disable.cache", true);
    conf.set(Task.SCRATCH, scratch.folder().toString());
    conf.set(MRConfig.LOCAL_DIR, scratch.pathWithoutCommas().resolve("local").toString());
    conf.set(
        "mapreduce.jobtracker.staging.root.dir",
        Storage.local(scratch.folder().resolve("staging")).toString());
    conf.setInt(LocalJobRunner.LOCAL_MAX_MAPS, resources.parallelTasks());
    conf.setInt(LocalJobRunner.LOCAL_MAX_REDUCES, resources.parallelTasks());
    conf.setLong(MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, 200);
    conf.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 2);
    conf.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, LocalShuffle.class.getName());
    // Compression saves network traffic. A local job has none, and often lacks the codec's library.
    conf.setBoolean(MRJobConfig.MAP_OUTPUT_COMPRESS, false);
    // Under Kerberos, a map task needs native code to read back an index that it has evicted.
    conf.setInt(MRJobConfig.INDEX_CACHE_MEMORY_LIMIT, Integer.MAX_VALUE);
    // Local tasks use the user's own login, so stop Hadoop from fetching tokens for YARN to renew.
    conf.set(MRJobConfig.JOB_NAMENODES, "file:///");
    conf.set(YarnConfiguration.RM_PRINCIPAL, "none");
  }

  static Configuration oneTaskAtATime(Configuration conf) {
    Configuration serial = new Configuration(conf);
    serial.setInt(LocalJobRunner.LOCAL_MAX_MAPS, 1);
    serial.setInt(LocalJobRunner.LOCAL_MAX_REDUCES, 1);
    return serial;
  }

  /** Why a job failed. The runner logs it just after it marks the job as failed. */
  Throwable causeOf(Job job) throws InterruptedException {
    try {
      return failureOf(job.getJobID().toString()).get(10, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException unknown) {
      return new IOException(job.getJobName() + " failed; Hadoop's log may say why");
    }
  }

  private CompletableFuture<Throwable> failureOf(String job) {
    return failures.computeIfAbsent(job, id -> new CompletableFuture<>());
  }

  @Override
  public void close() {
    LOG.removeAppender(listener);
  }
}
