package tagjoin.runtime.task;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import tagjoin.common.json.Json;
import tagjoin.storage.Attempt;
import tagjoin.storage.Storage;

/**
 * Commits tasks' files into the folder of an {@link Attempt}. Tasks write every file through {@link
 * Task#files}, so a task attempt that fails, or loses to a speculative one, leaves none.
 */
public final class AttemptOutputFormat<K, V> extends NullOutputFormat<K, V> {
  private static final String ATTEMPT = "tagjoin.attempt";

  public static void setAttempt(Configuration conf, Attempt attempt) {
    conf.set(ATTEMPT, Json.toSetting(attempt));
    // Version 2 keeps the files of a task that fails while it commits.
    conf.setInt(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, 1);
    conf.setBoolean(FileOutputCommitter.SUCCESSFUL_JOB_OUTPUT_DIR_MARKER, false);
  }

  /** Deletes what the tasks of a job have left, if its master died before it could do so. */
  public static void discardUncommitted(Attempt attempt, Configuration conf) throws IOException {
    Path pending = Storage.child(attempt.folder(), FileOutputCommitter.PENDING_DIR_NAME);
    Storage.of(pending, conf).delete(pending, true);
  }

  static Attempt attempt(Configuration conf) {
    return Json.fromSetting(conf.get(ATTEMPT), Attempt.class);
  }

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext task) {
    try {
      return new EndingOnce(attempt(task.getConfiguration()).folder(), task);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Cleans up after its job only once. The application master of Hadoop 3.5 calls {@code abortJob}
   * as its JVM exits, five seconds after the job has ended, and even if it succeeded. That would
   * delete {@code _temporary}, in which the stage's next job may be writing by then.
   */
  private static final class EndingOnce extends FileOutputCommitter {
    private volatile boolean ended;

    EndingOnce(Path folder, TaskAttemptContext task) throws IOException {
      super(folder, task);
    }

    @Override
    public void commitJob(JobContext job) throws IOException {
      super.commitJob(job);
      ended = true;
    }

    @Override
    public void abortJob(JobContext job, JobStatus.State state) throws IOException {
      if (!ended) {
        super.abortJob(job, state);
        ended = true;
      }
    }
  }
}
