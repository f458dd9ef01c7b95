package tagjoin.runtime.task;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import tagjoin.common.json.Json;

/**
 * Hands each map task the items that the driver chose for it. Hadoop's file formats would take the
 * paths for globs, split them at commas, and skip names that start with an underscore.
 */
public final class ItemInputFormat extends InputFormat<NullWritable, String> {
  private static final String SPLITS = "tagjoin.splits";

  public static void setSplits(Configuration conf, List<ItemSplit> splits) {
    conf.set(SPLITS, Json.toSetting(splits));
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) {
    Configuration conf = job.getConfiguration();
    List<InputSplit> splits = List.of(Json.fromSetting(conf.get(SPLITS), ItemSplit[].class));
    // Hadoop asks for the splits before it saves the settings, and no task needs them all.
    conf.unset(SPLITS);
    return splits;
  }

  @Override
  public RecordReader<NullWritable, String> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    List<String> items = ((ItemSplit) split).items();
    return new RecordReader<>() {
      private int current = -1;

      @Override
      public void initialize(InputSplit split, TaskAttemptContext task) {}

      @Override
      public boolean nextKeyValue() {
        return ++current < items.size();
      }

      @Override
      public NullWritable getCurrentKey() {
        return NullWritable.get();
      }

      @Override
      public String getCurrentValue() {
        return items.get(current);
      }

      @Override
      public float getProgress() {
        return (float) Math.max(0, current) / Math.max(1, items.size());
      }

      @Override
      public void close() {}
    };
  }
}
