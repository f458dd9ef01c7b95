package tagjoin.runtime.local;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.Merger;
import org.apache.hadoop.mapred.Merger.Segment;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.runtime.shuffle.TaggedKey;

/**
 * The reduce side of a local shuffle. A reducer merges its segment of each map task's file and
 * {@link InMemoryMapOutput} in place. Hadoop's own plugin copies them first, and under Kerberos
 * does not start without native code.
 */
public final class LocalShuffle implements ShuffleConsumerPlugin<TaggedKey, Bytes> {
  /**
   * An index has three numbers for each reducer: its segment's start, unpacked length and length.
   */
  private static final int INDEX_ENTRY_BYTES = 3 * Long.BYTES;

  private @Nullable Context<TaggedKey, Bytes> context;

  @Override
  public void init(Context<TaggedKey, Bytes> context) {
    this.context = context;
  }

  @Override
  @SuppressWarnings("unchecked") // Hadoop's comparator has no type.
  public RawKeyValueIterator run() throws IOException {
    Context<TaggedKey, Bytes> task = requireNonNull(context);
    JobConf conf = task.getJobConf();
    FileSystem disk = FileSystem.getLocal(conf).getRaw();
    int reducer = task.getReduceId().getTaskID().getId();
    List<Segment<TaggedKey, Bytes>> segments = new ArrayList<>();
    for (MapOutputFile output : new TreeMap<>(task.getLocalMapFiles()).values()) {
      Path file = output.getOutputFile();
      try (FSDataInputStream index = disk.open(file.suffix(".index"))) {
        index.seek((long) reducer * INDEX_ENTRY_BYTES);
        long start = index.readLong();
        index.skipNBytes(Long.BYTES);
        segments.add(
            new Segment<>(conf, disk, file, start, index.readLong(), task.getCodec(), true));
      }
    }
    for (InMemoryMapOutput blocks : InMemoryShuffle.blocksOf(conf)) {
      segments.add(new Segment<>(blocks.readerFor(reducer, conf.getNumReduceTasks(), conf), true));
    }
    task.getCopyPhase().complete();
    return Merger.merge(
        conf,
        disk,
        TaggedKey.class,
        Bytes.class,
        task.getCodec(),
        segments,
        conf.getInt(MRJobConfig.IO_SORT_FACTOR, MRJobConfig.DEFAULT_IO_SORT_FACTOR),
        new Path(task.getReduceId().toString()),
        conf.getOutputKeyComparator(),
        task.getReporter(),
        true,
        null,
        null,
        task.getMergePhase(),
        TaskType.REDUCE);
  }

  @Override
  public void close() {}
}
