package tagjoin.runtime;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.BestEffort;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.runtime.local.LocalJob;
import tagjoin.runtime.task.AttemptOutputFormat;
import tagjoin.runtime.task.JobResult;
import tagjoin.runtime.task.TaskReports;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.storage.Attempt;
import tagjoin.storage.Retries;
import tagjoin.storage.Storage;

/**
 * Runs MapReduce jobs, in this process or on YARN, as the Hadoop settings say. Every stage
 * describes its work as a {@link MapReduceJob} and gets a {@link JobResult} back.
 */
public final class Engine implements Closeable {
  /** The jar to send to YARN, where it is not the one that this class came from. */
  public static final String JOB_JAR = "tagjoin.job.jar";

  private static final int CLUSTER_POLL_MILLIS = 250;
  private static final int BUSY_POLL_MILLIS = 100;

  private final Configuration conf;
  private final Tuning tuning;
  private final Resources resources;
  private final Progress progress;
  private final ScratchFolder scratch;
  private final @Nullable LocalRunner local;

  /**
   * Creates an engine. {@code given} are the user's {@code -D} settings, which override {@code
   * site}.
   */
  public Engine(Configuration site, Map<String, String> given, Progress progress)
      throws IOException {
    // A JobConf also reads mapred-site.xml, which says whether there is a cluster.
    this.conf = new JobConf(site);
    Connectors.configure(conf);
    given.forEach(conf::set);
    this.tuning = Tuning.of(conf, given);
    this.resources = Resources.of(conf, tuning);
    this.progress = progress;
    this.scratch = ScratchFolder.create();
    this.local = resources.isLocal() ? new LocalRunner() : null;
    if (resources.isLocal()) {
      LocalRunner.configure(conf, resources, scratch);
    }
  }

  public Configuration conf() {
    return conf;
  }

  public Tuning tuning() {
    return tuning;
  }

  public Resources resources() {
    return resources;
  }

  public Progress progress() {
    return progress;
  }

  /** Whether these settings send jobs to YARN. */
  public static boolean usesCluster(Configuration conf) {
    return !LocalRunner.isChosen(conf);
  }

  /** A private folder on this machine, removed on {@link #close}. */
  public java.nio.file.Path scratch() {
    return scratch.folder();
  }

  /**
   * A folder that only this user can read and that tasks can write to, for a job that has no output
   * to work beside. On a cluster it is the user's staging folder, which every job needs anyway.
   */
  public Path privateFolder() throws IOException {
    if (resources.isLocal()) {
      return Storage.local(scratch());
    }
    Cluster cluster = new Cluster(conf);
    try {
      Path staging = JobSubmissionFiles.getStagingDir(cluster, conf);
      return Storage.qualified(staging, conf);
    } catch (InterruptedException e) {
      throw new IOException(e);
    } finally {
      cluster.close();
    }
  }

  /** Throws if tasks could not see one of the job's paths. */
  public void checkPaths(JobSpec job) {
    if (!resources.isLocal()) {
      ClusterPaths.refuseLocal(job, conf);
    }
  }

  /** The same for a file that a catalog has named. */
  public void checkPath(Path file) {
    if (!resources.isLocal()) {
      ClusterPaths.refuseLocal(Stream.of(new Location(file, file.toString())), conf);
    }
  }

  public boolean isCancelled() {
    return progress.isCancelled();
  }

  public void checkNotCancelled() {
    if (isCancelled()) {
      throw TagjoinException.broken("Interrupted.").coded(ErrorCode.INTERRUPTED);
    }
  }

  /** Waits, unless the run is cancelled. */
  public void pause(long millis) throws InterruptedIOException {
    checkNotCancelled();
    Retries.pause(millis);
  }

  public JobResult run(MapReduceJob spec, Attempt attempt) throws IOException {
    return run(spec, attempt, resources);
  }

  /**
   * Runs a job whose buffers must fit in {@code room}, which may be less than {@link #resources}.
   */
  public JobResult run(MapReduceJob spec, Attempt attempt, Resources room) throws IOException {
    if (!resources.isLocal()) {
      return runOnCluster(spec, attempt, room);
    }
    try {
      return run(spec, attempt, new JobSetup(conf, room, true, false));
    } catch (TagjoinException failure) {
      // Buffers are sized by the heap, but a task also needs several copies of its longest row.
      if (resources.parallelTasks() < 2 || !OutOfMemory.caused(failure)) {
        throw failure;
      }
      progress.say(spec.name() + ": out of memory, so trying one task at a time");
      return run(spec, attempt, new JobSetup(LocalRunner.oneTaskAtATime(conf), room, false, false));
    }
  }

  private JobResult runOnCluster(MapReduceJob spec, Attempt attempt, Resources room)
      throws IOException {
    if (new ClusterDefaults(conf).choosesUberMode(spec)) {
      try {
        return run(spec, attempt, new JobSetup(conf, room, false, true));
      } catch (FailedInUberMode failure) {
        progress.say(spec.name() + ": failed, so trying again with a container for each task");
        AttemptOutputFormat.discardUncommitted(attempt, conf);
      }
    }
    return run(spec, attempt, new JobSetup(conf, room, false, false));
  }

  /** In uber mode Hadoop retries no task, and a task lacks the site's settings for containers. */
  private static final class FailedInUberMode extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private JobResult run(MapReduceJob spec, Attempt attempt, JobSetup setup) throws IOException {
    checkNotCancelled();
    MapReduceJob.Reduce reduce = spec.reduce();
    int reducers = reduce == null ? 0 : reduce.tasks();
    TaskReports reports = new TaskReports(attempt, spec.name(), conf);
    progress.jobStarted(
        spec.name(),
        Phrases.count(spec.splits().size(), "map task")
            + (reducers == 0 ? "" : ", " + Phrases.count(reducers, "reducer")));
    boolean succeeded = false;
    try (Job job = setup.jobFor(spec, attempt);
        LocalJob localJob =
            local == null
                ? null
                : new LocalJob(job.getConfiguration(), spec.splits().size() + reducers)) {
      job.submit();
      try {
        await(job, localJob);
      } catch (IOException | InterruptedException | RuntimeException lostTrack) {
        // Kill the job, or it would keep using the cluster for a result that nobody reads.
        BestEffort.after(lostTrack, job::killJob);
        throw lostTrack;
      }
      checkNotCancelled();
      reports.throwFirstStop();
      if (setup.uberMode() && job.getJobState() == JobStatus.State.FAILED) {
        throw new FailedInUberMode();
      }
      if (!job.isSuccessful()) {
        throw local != null ? scratch.explain(local.causeOf(job)) : clusterFailure(job);
      }
      succeeded = true;
    } catch (InterruptedException | ClassNotFoundException e) {
      throw new IOException(e);
    } catch (IOException | FSError e) {
      throw scratch.explain(e);
    } finally {
      progress.jobEnded(succeeded);
    }
    return reports.collect(spec.splits().size(), reducers);
  }

  private void await(Job job, @Nullable LocalJob localJob)
      throws IOException, InterruptedException {
    int poll = Math.min(CLUSTER_POLL_MILLIS, Job.getCompletionPollInterval(conf));
    boolean killed = false;
    while (!job.isComplete()) {
      if (isCancelled() && !killed) {
        job.killJob();
        killed = true;
      }
      progress.jobAdvanced(
          job.getNumReduceTasks() == 0
              ? job.mapProgress()
              : (job.mapProgress() + job.reduceProgress()) / 2);
      // Polling takes CPU from local tasks, so poll seldom until they have ended.
      if (localJob == null || localJob.awaitTasks(BUSY_POLL_MILLIS)) {
        Thread.sleep(poll);
      }
    }
  }

  private static TagjoinException clusterFailure(Job job) throws IOException, InterruptedException {
    String cause = job.getStatus().getFailureInfo();
    // The job's failure info only counts the failed tasks. Their diagnostics have the cause.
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
    TagjoinException failure =
        TagjoinException.broken("%s ended as %s: %s", job.getJobID(), job.getJobState(), root);
    return OutOfMemory.isNamedIn(cause) ? failure.coded(ErrorCode.OUT_OF_MEMORY) : failure;
  }

  @Override
  public void close() throws IOException {
    if (local != null) {
      local.close();
    }
    scratch.close();
  }
}
