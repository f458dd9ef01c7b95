package tagjoin.runtime.task;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.jspecify.annotations.Nullable;
import tagjoin.common.json.Json;
import tagjoin.common.message.JobKilled;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.column.BatchRows;
import tagjoin.data.column.BatchSink;
import tagjoin.data.row.BlockSink;
import tagjoin.formats.block.BlockReader;
import tagjoin.formats.block.BlockWriter;
import tagjoin.formats.parquet.ParquetRange;
import tagjoin.formats.parquet.RangeReader;
import tagjoin.runtime.local.LocalJob;
import tagjoin.storage.Attempt;
import tagjoin.storage.ChecksummedFiles;
import tagjoin.storage.Storage;

/** What the plain classes inside a mapper or reducer need from Hadoop. */
public final class Task {

  public static final String SCRATCH = "tagjoin.scratch";
  public static final String JOB = "tagjoin.job";
  public static final String SETTINGS = "tagjoin.settings";

  /** Hadoop sets this for a task that runs in the application master. */
  private static final String UBER_MODE = "mapreduce.task.uberized";

  private final TaskInputOutputContext<?, ?, ?, ?> context;
  private final TaskReports reports;
  private final ChecksummedFiles files;
  private final List<Closeable> toClose = new ArrayList<>();
  private final boolean isMap;
  private final int number;
  private @Nullable RangeReader ranges;

  Task(TaskInputOutputContext<?, ?, ?, ?> context, int number) throws IOException {
    Configuration conf = context.getConfiguration();
    Attempt attempt = AttemptOutputFormat.attempt(conf);
    Path uncommitted = ((FileOutputCommitter) context.getOutputCommitter()).getWorkPath();
    this.context = context;
    this.number = number;
    this.isMap = context.getTaskAttemptID().getTaskType() == TaskType.MAP;
    this.reports = new TaskReports(attempt, conf.get(JOB), conf);
    this.files = new ChecksummedFiles(Storage.of(uncommitted, conf), uncommitted, attempt.name());
  }

  public Configuration conf() {
    return context.getConfiguration();
  }

  public <T> T settings(Class<T> type) {
    return Json.fromSetting(conf().get(SETTINGS), type);
  }

  /** Map tasks count from 0 in the order of the input, and reducers go on from there. */
  public int number() {
    return number;
  }

  /** Makes files in the attempt's folder, which appear there only if this task is committed. */
  public ChecksummedFiles files() {
    return files;
  }

  /** A writer of SequenceFiles in one of the attempt's folders. */
  public BlockWriter blocks(String folder) {
    return blocks(folder, number);
  }

  /**
   * The same, for a folder that several jobs write in. No two tasks may have the same {@code part}.
   */
  public BlockWriter blocks(String folder, int part) {
    return new BlockWriter(files, String.format(Locale.ROOT, "%s/part-%05d", folder, part), conf());
  }

  /** A private folder on this machine, which is removed after the task even if it is killed. */
  public java.nio.file.Path scratch() {
    // In a YARN container the temporary folder is the container's own.
    String local = conf().get(SCRATCH);
    return java.nio.file.Path.of(local != null ? local : System.getProperty("java.io.tmpdir"));
  }

  /** Registers an input to be closed when the task ends, even if it fails. */
  public <T extends Closeable> T closing(T input) {
    toClose.add(input);
    return input;
  }

  /** Counts that this task adds up with the others of its job. */
  public SharedCounts sharedCounts() {
    return (name, own) -> reports.addUp(name, number, own);
  }

  /** Tells Hadoop that the task is alive, and ends it if the job was killed. Call it often. */
  public void heartbeat() throws InterruptedIOException {
    context.progress();
    if (Thread.currentThread().isInterrupted()) {
      throw new JobKilled();
    }
  }

  /** Reads rows as blocks, with a heartbeat for each. */
  public void readBlocks(RowFile file, BlockSink sink) throws IOException {
    ParquetRange inPlace = file.inPlace();
    if (inPlace == null) {
      BlockReader.readAll(file.file(), file.bytes(), conf(), withHeartbeat(sink));
    } else {
      readBatches(inPlace, new BatchRows(sink));
    }
  }

  /** Reads rows that are still in their input file, with a heartbeat for each batch. */
  public void readBatches(ParquetRange range, BatchSink sink) throws IOException {
    ranges = ranges == null ? closing(new RangeReader(conf())) : ranges;
    ranges.read(
        range,
        batch -> {
          heartbeat();
          sink.accept(batch);
        });
  }

  public BlockSink withHeartbeat(BlockSink sink) {
    return block -> {
      heartbeat();
      sink.accept(block);
    };
  }

  /**
   * The work of a task, which returns its summary, or null if it gave up for {@link #isStopped}.
   */
  interface Body {
    @Nullable Object run() throws IOException, InterruptedException;
  }

  /**
   * Runs the task. A {@link TagjoinException} would recur on a retry, so it is reported to the
   * driver in a file and Hadoop sees the task succeed.
   */
  void run(Body body) throws IOException, InterruptedException {
    Optional<LocalJob> job = LocalJob.of(conf());
    try {
      Object summary = isStopped() ? null : body.run();
      if (summary != null) {
        reports.leaveSummary(files, number, summary);
        commitIfUnrivalled();
      }
    } catch (TagjoinException fault) {
      reports.leaveStop(number, context.getTaskAttemptID().toString(), fault);
    } finally {
      files.abandon();
      toClose.forEach(IOUtils::closeQuietly);
      job.ifPresent(LocalJob::taskEnded);
    }
  }

  /**
   * Whether another task's error makes this one pointless. A map task goes on if it could still
   * find an error earlier in the input.
   */
  boolean isStopped() throws IOException {
    return reports.hasStopBefore(isMap ? number : Integer.MAX_VALUE);
  }

  /**
   * Hadoop asks the master which attempt at a task may commit, and sleeps a second if the answer is
   * not ready at once. In uber mode there is only one attempt, so it can commit without asking.
   */
  private void commitIfUnrivalled() throws IOException {
    if (conf().getBoolean(UBER_MODE, false)) {
      context.getOutputCommitter().commitTask(context);
    }
  }
}
