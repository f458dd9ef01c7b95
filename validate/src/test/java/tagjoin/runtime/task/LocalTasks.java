package tagjoin.runtime.task;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import tagjoin.storage.Attempt;

/** Makes a real {@link Task} on the local disk, without running a job. */
public final class LocalTasks {
  private LocalTasks() {}

  public static Task mapTask(Attempt attempt) throws IOException {
    Configuration conf = new Configuration();
    conf.set(Task.JOB, "test");
    AttemptOutputFormat.setAttempt(conf, attempt);
    TaskAttemptID id = new TaskAttemptID("test", 1, TaskType.MAP, 0, 0);
    var committer = new FileOutputCommitter(attempt.folder(), new TaskAttemptContextImpl(conf, id));
    var reporter = new TaskAttemptContextImpl.DummyReporter();
    return new Task(new MapContextImpl<>(conf, id, null, null, committer, reporter, null), 0);
  }
}
