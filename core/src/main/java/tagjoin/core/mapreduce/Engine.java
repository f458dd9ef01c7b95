package tagjoin.core.mapreduce;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.jspecify.annotations.Nullable;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.message.Words;
import tagjoin.core.row.Block;
import tagjoin.core.row.Bytes;
import tagjoin.core.storage.Attempt;
import tagjoin.core.storage.Json;
import tagjoin.core.storage.Storage;

/** Runs MapReduce jobs, in this process or on YARN, as the Hadoop settings say. */
public final class Engine implements Closeable {
  /** The jar to send to YARN, where it is not the one that this class came from. */
  public static final String JOB_JAR = "tagjoin.job.jar";

  private static final int CLUSTER_POLL_MILLIS = 500;
  private static final int LARGEST_SORT_MB = 1024;

  private final Configuration conf;
  private final Resources resources;
  private final Progress progress;
  private final Scratch scratch;
  private final @Nullable LocalRunner local;
  private volatile boolean cancelled;

  /** {@code given} are the user's {@code -D} settings, which win over {@code site}'s. */
  public Engine(Configuration site, Map<String, String> given, Progress progress)
      throws IOException {
    // A JobConf also reads mapred-site.xml, which says whether there is a cluster.
    this.conf = new org.apache.hadoop.mapred.JobConf(site);
    given.forEach(conf::set);
    this.resources = Resources.of(conf, given);
    this.progress = progress;
    this.scratch = Scratch.create();
    this.local = resources.isLocal() ? new LocalRunner() : null;
    if (resources.isLocal()) {
      LocalRunner.configure(conf, resources, scratch.folder());
    }
  }

  public Configuration conf() {
    return conf;
  }

  public Resources resources() {
    return resources;
  }

  public Progress progress() {
    return progress;
  }

  /** A private folder on this machine, removed on {@link #close}. */
  public java.nio.file.Path scratch() {
    return scratch.folder();
  }

  /** From any thread: kills the running job and lets no other start. */
  public void cancel() {
    cancelled = true;
  }

  public boolean isCancelled() {
    return cancelled;
  }

  public void checkNotCancelled() {
    if (cancelled) {
      throw TagjoinException.broken("Interrupted.");
    }
  }

  /** Waits, unless the run is cancelled. */
  public void pause(long millis) throws InterruptedIOException {
    checkNotCancelled();
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  public JobResult run(MapReduceJob spec, Attempt attempt) throws IOException {
    checkNotCancelled();
    MapReduceJob.Reduce reduce = spec.reduce();
    int reducers = reduce == null ? 0 : reduce.tasks();
    TaskNotes notes = new TaskNotes(attempt, spec.name(), conf);
    progress.jobStarted(
        spec.name(),
        Words.count(spec.splits().size(), "map task")
            + (reducers == 0 ? "" : ", " + Words.count(reducers, "reducer")));
    boolean succeeded = false;
    try (Job job = configure(spec, attempt)) {
      if (local != null) {
        LocalRunner.freeMemory();
      }
      job.submit();
      await(job);
      notes.throwFirstStop();
      if (!job.isSuccessful()) {
        throw local != null ? TagjoinException.from(local.causeOf(job)) : clusterFailure(job);
      }
      succeeded = true;
    } catch (InterruptedException | ClassNotFoundException e) {
      throw new IOException(e);
    } finally {
      progress.jobEnded(succeeded);
    }
    return notes.collect(spec.splits().size(), reducers);
  }

  private Job configure(MapReduceJob spec, Attempt attempt) throws IOException {
    Job job =
        Job.getInstance(
            local == null ? conf : LocalRunner.withoutDefaults(conf), "tagjoin " + spec.name());
    Configuration settings = job.getConfiguration();
    settings.set(Task.JOB, spec.name());
    settings.set(Task.SETTINGS, Json.toSetting(spec.settings()));
    settings.setBoolean("mapreduce.client.genericoptionsparser.used", true);
    List<ItemSplit> splits = new ArrayList<>();
    for (List<? extends Item> items : spec.splits()) {
      splits.add(
          new ItemSplit(
              splits.size(),
              items,
              local != null || items.isEmpty() ? List.of() : hostsOf(items.get(0))));
    }
    ItemInputFormat.setSplits(settings, splits);
    AttemptOutputFormat.setAttempt(settings, attempt);
    job.setInputFormatClass(ItemInputFormat.class);
    job.setOutputFormatClass(AttemptOutputFormat.class);
    job.setMapperClass(spec.mapper());
    job.setNumReduceTasks(0);
    MapReduceJob.Reduce reduce = spec.reduce();
    if (reduce != null) {
      long largestSplit = splits.stream().mapToLong(ItemSplit::getLength).max().orElse(0);
      configureShuffle(job, reduce, (long) (largestSplit * reduce.shuffledShare()));
    }
    if (local == null) {
      configureCluster(job, spec, attempt);
    }
    return job;
  }

  private void configureShuffle(Job job, MapReduceJob.Reduce reduce, long bytesPerMap) {
    job.setMapOutputKeyClass(TaggedKey.class);
    job.setMapOutputValueClass(Bytes.class);
    job.setPartitionerClass(TaggedKey.BySlot.class);
    job.setSortComparatorClass(TaggedKey.SortOrder.class);
    job.setGroupingComparatorClass(TaggedKey.Grouping.class);
    job.setReducerClass(reduce.reducer());
    job.setNumReduceTasks(reduce.tasks());

    Configuration settings = job.getConfiguration();
    // A map task that fits its buffer writes once and merges nothing.
    long sortMb = Math.min(resources.shuffleMemory(), bytesPerMap + (2 << 20)) >> 20;
    settings.setLong(MRJobConfig.IO_SORT_MB, Math.min(sortMb, LARGEST_SORT_MB));
    settings.setFloat(MRJobConfig.MAP_SORT_SPILL_PERCENT, 0.98f);
    settings.setInt(MRJobConfig.IO_SORT_FACTOR, 128);
    // By default each reducer claims 70% of the whole heap, and writes it all to disk before
    // reducing.
    settings.setLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, resources.shuffleMemory());
    settings.setFloat(MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, 1);
    settings.setFloat(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 1);
    settings.setInt("io.file.buffer.size", Block.TARGET_BYTES);
  }

  private void configureCluster(Job job, MapReduceJob spec, Attempt attempt) throws IOException {
    String jar = conf.get(JOB_JAR);
    if (jar != null) {
      job.setJar(jar);
    } else {
      job.setJarByClass(Engine.class);
    }
    TaskCache.add(job, spec.cached());
    Stream<Path> inputs = spec.splits().stream().flatMap(List::stream).map(Item::file);
    TokenCache.obtainTokensForNamenodes(
        job.getCredentials(),
        Stream.concat(Stream.of(attempt.work()), inputs).toArray(Path[]::new),
        conf);
    // The next stage, and under Oozie the launcher, still needs the same tokens.
    job.setCancelDelegationTokenUponJobCompletion(false);
  }

  private List<String> hostsOf(Item item) throws IOException {
    BlockLocation[] blocks =
        Storage.of(item.file(), conf).getFileBlockLocations(item.file(), item.start(), 1);
    return blocks == null || blocks.length == 0 ? List.of() : List.of(blocks[0].getHosts());
  }

  private void await(Job job) throws IOException, InterruptedException {
    int poll = Math.min(CLUSTER_POLL_MILLIS, Job.getCompletionPollInterval(conf));
    boolean killed = false;
    while (!job.isComplete()) {
      if (cancelled && !killed) {
        job.killJob();
        killed = true;
      }
      progress.jobAdvanced(
          job.getNumReduceTasks() == 0
              ? job.mapProgress()
              : (job.mapProgress() + job.reduceProgress()) / 2);
      Thread.sleep(poll);
    }
    checkNotCancelled();
  }

  private static TagjoinException clusterFailure(Job job) throws IOException, InterruptedException {
    String cause = job.getStatus().getFailureInfo();
    // The job's own words only count the failed tasks.
    for (TaskCompletionEvent event : job.getTaskCompletionEvents(0, Integer.MAX_VALUE / 2)) {
      if (event.getStatus() == TaskCompletionEvent.Status.FAILED
          || event.getStatus() == TaskCompletionEvent.Status.TIPFAILED) {
        cause = String.join("\n", job.getTaskDiagnostics(event.getTaskAttemptId()));
      }
    }
    String first =
        cause.lines().filter(line -> !line.isBlank()).findFirst().orElse("YARN gave no cause");
    String root =
        cause
            .lines()
            .filter(line -> line.startsWith("Caused by: "))
            .reduce((a, b) -> b)
            .orElse(first);
    return TagjoinException.broken("%s ended as %s: %s", job.getJobID(), job.getJobState(), root);
  }

  @Override
  public void close() throws IOException {
    if (local != null) {
      local.close();
    }
    scratch.close();
  }
}
