package tagjoin.runtime.task;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;
import tagjoin.data.bytes.Bytes;
import tagjoin.runtime.shuffle.TaggedKey;

/** Adapts Hadoop's reducer to a plain {@link Worker} that handles one group after another. */
public abstract class GroupReducer extends Reducer<TaggedKey, Bytes, NullWritable, NullWritable> {
  /** The work of one reduce task. */
  public interface Worker {
    /** Is called before each group. Groups without a key come in rising order of partition. */
    default void startGroup(int partition) throws IOException {}

    /** Takes a value of the current group. Tags come in rising order. */
    void accept(int tag, Bytes value) throws IOException;

    void endGroup() throws IOException;

    /** Closes what the task wrote, and returns its summary for the driver. */
    Object finish() throws IOException;
  }

  protected abstract Worker start(Task task) throws IOException;

  @Override
  public final void run(Context context) throws IOException, InterruptedException {
    int maps = context.getConfiguration().getInt(MRJobConfig.NUM_MAPS, 0);
    Task task = new Task(context, maps + context.getTaskAttemptID().getTaskID().getId());
    task.run(
        () -> {
          Worker worker = start(task);
          while (context.nextKey()) {
            worker.startGroup(context.getCurrentKey().partition());
            for (Bytes value : context.getValues()) {
              // Hadoop refills the key object for each value, so its tag is this value's.
              worker.accept(context.getCurrentKey().tag(), value);
            }
            worker.endGroup();
            task.heartbeat();
          }
          return worker.finish();
        });
  }
}
