package tagjoin.runtime.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.storage.Attempt;
import tagjoin.storage.Storage;

class AttemptOutputFormatTest {
  @TempDir Path work;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void jobThatHasEndedLeavesTheNextJobsFilesAlone(boolean succeeds) throws IOException {
    Configuration conf = new Configuration();
    AttemptOutputFormat.setAttempt(conf, new Attempt(Storage.local(work), "join"));
    TaskAttemptContext job =
        new TaskAttemptContextImpl(conf, new TaskAttemptID("test", 1, TaskType.MAP, 0, 0));
    OutputCommitter committer = new AttemptOutputFormat<>().getOutputCommitter(job);
    Path pending = work.resolve("join/_temporary");
    committer.setupJob(job);
    assertThat(pending).exists();
    if (succeeds) {
      committer.commitJob(job);
    } else {
      committer.abortJob(job, JobStatus.State.FAILED);
    }
    assertThat(pending).doesNotExist();
    Path ofTheNextJob = Files.createFile(Files.createDirectory(pending).resolve("part"));

    committer.abortJob(job, JobStatus.State.KILLED);

    assertThat(ofTheNextJob).exists();
  }
}
