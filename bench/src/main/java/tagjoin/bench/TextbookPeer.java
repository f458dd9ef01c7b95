package tagjoin.bench;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * The tagged-key join as tutorials write it: one job, a record for each row, and a task for each
 * core. It is right only for these files, whose keys are the outer columns. Arguments: IN OUT.
 */
@SuppressWarnings("SameNameButDifferent") // Hadoop calls both contexts Context.
public final class TextbookPeer {
  private static final String RIGHT = "\t0";
  private static final String LEFT = "\t1";

  private TextbookPeer() {}

  private static String untagged(Object key) {
    return key.toString().substring(0, key.toString().length() - LEFT.length());
  }

  /** Tags each line's key with its side. */
  public static final class Tagger extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (offset.get() == 0) {
        return;
      }
      List<String> fields = List.of(line.toString().split(",", -1));
      if (((FileSplit) context.getInputSplit()).getPath().getName().startsWith("left")) {
        context.write(new Text(fields.get(fields.size() - 1) + LEFT), line);
      } else {
        context.write(
            new Text(fields.get(0) + RIGHT),
            new Text(String.join(",", fields.subList(1, fields.size()))));
      }
    }
  }

  /** Partitions without the tag. */
  public static final class ByKey extends Partitioner<Text, Text> {
    @Override
    public int getPartition(Text key, Text value, int reducers) {
      return Math.floorMod(untagged(key).hashCode(), reducers);
    }
  }

  /** Groups without the tag. */
  public static final class SameKey extends WritableComparator {
    public SameKey() {
      super(Text.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes") // Hadoop's signature.
    public int compare(WritableComparable a, WritableComparable b) {
      return untagged(a).compareTo(untagged(b));
    }
  }

  /** Remembers the one right row, and adds it to each left row. */
  public static final class Joiner extends Reducer<Text, Text, NullWritable, Text> {
    @Override
    protected void reduce(Text key, Iterable<Text> rows, Context context)
        throws IOException, InterruptedException {
      String right = null;
      boolean met = false;
      for (Text row : rows) {
        if (key.toString().endsWith(RIGHT)) {
          right = row.toString();
          continue;
        }
        met = true;
        if (right == null) {
          context.getCounter("unmatched", "left").increment(1);
        }
        context.write(NullWritable.get(), new Text(row + "," + (right == null ? "," : right)));
      }
      if (!met) {
        context.getCounter("unmatched", "right").increment(1);
      }
    }
  }

  public static void main(String[] args)
      throws IOException, InterruptedException, ClassNotFoundException {
    Job job = Job.getInstance(new Configuration());
    for (String tasks :
        List.of("local.map.tasks.maximum", "local.reduce.tasks.maximum", "job.reduces")) {
      job.getConfiguration()
          .setInt("mapreduce." + tasks, Runtime.getRuntime().availableProcessors());
    }
    FileInputFormat.setInputPaths(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    job.setMapperClass(Tagger.class);
    job.setPartitionerClass(ByKey.class);
    job.setGroupingComparatorClass(SameKey.class);
    job.setReducerClass(Joiner.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(Text.class);
    if (!job.waitForCompletion(false)) {
      throw new IOException("The job failed");
    }
    System.out.println(
        job.getCounters().findCounter("unmatched", "left").getValue()
            + " "
            + job.getCounters().findCounter("unmatched", "right").getValue());
  }
}
