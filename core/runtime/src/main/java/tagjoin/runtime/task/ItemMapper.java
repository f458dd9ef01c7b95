package tagjoin.runtime.task;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import tagjoin.common.json.Json;
import tagjoin.common.message.JobKilled;
import tagjoin.data.bytes.Bytes;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.shuffle.TaggedKey;

/** Adapts Hadoop's mapper to a plain {@link Worker} that handles items of type {@code I}. */
public abstract class ItemMapper<I extends InputItem>
    extends Mapper<NullWritable, String, TaggedKey, Bytes> {
  /** The work of one map task. */
  public interface Worker<I> {
    void accept(I item) throws IOException;

    /** Closes what the task wrote, and returns its summary for the driver. */
    Object finish() throws IOException;
  }

  private final Class<I> itemType;

  protected ItemMapper(Class<I> itemType) {
    this.itemType = itemType;
  }

  protected abstract Worker<I> start(Task task, Shuffle shuffle) throws IOException;

  @Override
  public final void run(Context context) throws IOException, InterruptedException {
    Task task = new Task(context, ((ItemSplit) context.getInputSplit()).number());
    task.run(
        () -> {
          Worker<I> worker = start(task, (key, value) -> send(context, key, value));
          while (context.nextKeyValue()) {
            if (task.isStopped()) {
              return null;
            }
            worker.accept(Json.read(context.getCurrentValue(), itemType));
          }
          return worker.finish();
        });
  }

  private void send(Context context, TaggedKey key, Bytes value) throws IOException {
    try {
      context.write(key, value);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new JobKilled();
    }
  }
}
