package tagjoin.runtime;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hadoop.conf.ConfigRedactor;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.security.TokenCache;
import tagjoin.common.json.Json;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.runtime.local.InMemoryShuffle;
import tagjoin.runtime.shuffle.TaggedKey;
import tagjoin.runtime.task.AttemptOutputFormat;
import tagjoin.runtime.task.InputItem;
import tagjoin.runtime.task.ItemInputFormat;
import tagjoin.runtime.task.ItemSplit;
import tagjoin.runtime.task.Task;
import tagjoin.runtime.task.TaskCache;
import tagjoin.spec.CatalogSpec;
import tagjoin.storage.Attempt;
import tagjoin.storage.Storage;

/**
 * Turns a {@link MapReduceJob} into a Hadoop job.
 *
 * @param inMemoryShuffle whether map tasks may keep their output in an {@link InMemoryShuffle}
 * @param uberMode whether the tasks should run inside the application master
 */
record JobSetup(
    Configuration conf, Resources resources, boolean inMemoryShuffle, boolean uberMode) {
  private static final int LARGEST_SORT_MB = 1024;

  /** A task whose output should all stay in memory still gets 1/16 of it as a sort buffer. */
  private static final int ROOM_FOR_A_WRONG_GUESS = 16;

  Job jobFor(MapReduceJob spec, Attempt attempt) throws IOException {
    Job job = Job.getInstance(withoutNeedlessDefaults(), "tagjoin " + spec.name());
    Configuration settings = job.getConfiguration();
    settings.set(Task.JOB, spec.name());
    settings.set(Task.SETTINGS, Json.toSetting(spec.settings()));
    settings.setBoolean("mapreduce.client.genericoptionsparser.used", true);
    List<ItemSplit> splits = new ArrayList<>();
    for (List<? extends InputItem> items : spec.splits()) {
      boolean anywhere = resources.isLocal() || items.isEmpty();
      splits.add(new ItemSplit(splits.size(), items, anywhere ? List.of() : hostsOf(items.get(0))));
    }
    ItemInputFormat.setSplits(settings, splits);
    AttemptOutputFormat.setAttempt(settings, attempt);
    job.setInputFormatClass(ItemInputFormat.class);
    job.setOutputFormatClass(AttemptOutputFormat.class);
    job.setMapperClass(spec.mapper());
    job.setNumReduceTasks(0);
    MapReduceJob.Reduce reduce = spec.reduce();
    if (reduce != null) {
      long largestSplit = splits.stream().mapToLong(ItemSplit::getLength).max().orElse(0);
      long sent = (long) (largestSplit * reduce.shuffledShare());
      long kept =
          !inMemoryShuffle || !reduce.inBuckets()
              ? 0
              : Math.min(sent, resources.inMemoryShuffleBytes(splits.size()));
      if (kept > 0) {
        InMemoryShuffle.serve(settings, kept);
      }
      configureShuffle(job, reduce, Math.max(sent - kept, sent / ROOM_FOR_A_WRONG_GUESS));
    }
    if (!resources.isLocal()) {
      configureCluster(job, spec, attempt);
    }
    return job;
  }

  private Configuration withoutNeedlessDefaults() {
    Configuration sent = new Configuration(false);
    for (Map.Entry<String, String> setting : conf) {
      // No task asks the catalog, and its settings may be secrets.
      boolean ofTheCatalog = setting.getKey().startsWith(CatalogSpec.HADOOP_PREFIX);
      if (!ofTheCatalog
          && (!ClusterDefaults.isUnset(conf, setting.getKey()) || needsDefault(setting.getKey()))) {
        sent.set(setting.getKey(), setting.getValue());
      }
    }
    return sent;
  }

  /**
   * Whether one of Hadoop's default settings must be sent with the job. Tasks load their own
   * defaults, so a local job need not write a thousand of them to XML and read them back.
   * Submitting to a cluster needs most, but our defaults for a connector would break an older
   * version of it, which cannot read "200s" as a number.
   */
  private boolean needsDefault(String name) {
    return resources.isLocal()
        ? name.startsWith("hadoop.tmp")
        : !name.startsWith("fs.") || name.startsWith("fs.AbstractFileSystem.");
  }

  private void configureShuffle(Job job, MapReduceJob.Reduce reduce, long bytesPerMap) {
    job.setMapOutputKeyClass(TaggedKey.class);
    job.setMapOutputValueClass(Bytes.class);
    job.setPartitionerClass(TaggedKey.ByPartition.class);
    job.setSortComparatorClass(TaggedKey.SortOrder.class);
    job.setGroupingComparatorClass(TaggedKey.Grouping.class);
    job.setReducerClass(reduce.reducer());
    job.setNumReduceTasks(reduce.tasks());

    Configuration settings = job.getConfiguration();
    // A map task that fits its buffer writes once and merges nothing.
    long sortMb = Math.min(resources.shuffleMemory(), bytesPerMap + (2 << 20)) >> 20;
    settings.setLong(MRJobConfig.IO_SORT_MB, Math.min(sortMb, LARGEST_SORT_MB));
    settings.setFloat(MRJobConfig.MAP_SORT_SPILL_PERCENT, 0.98f);
    settings.setInt(MRJobConfig.IO_SORT_FACTOR, 128);
    // By default each reducer claims 70% of the whole heap, and writes it all to disk before
    // reducing.
    settings.setLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, resources.shuffleMemory());
    settings.setFloat(MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, 1);
    settings.setFloat(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 1);
    settings.setInt("io.file.buffer.size", Block.TARGET_BYTES);
  }

  private void configureCluster(Job job, MapReduceJob spec, Attempt attempt) throws IOException {
    String jar = conf.get(Engine.JOB_JAR);
    if (jar != null) {
      job.setJar(jar);
    } else {
      job.setJarByClass(Engine.class);
    }
    ClusterDefaults defaults = new ClusterDefaults(conf);
    long bytes = spec.splits().stream().flatMap(List::stream).mapToLong(InputItem::bytes).sum();
    job.getConfiguration().set(MRJobConfig.MR_AM_COMMAND_OPTS, defaults.masterOptions(bytes));
    defaults.applyTo(job.getConfiguration(), uberMode);
    TaskCache.add(job, spec.cached());
    List<Path> inputs = spec.splits().stream().flatMap(List::stream).map(InputItem::file).toList();
    Connectors.sendFor(inputs, job, conf);
    hideSecrets(job.getConfiguration());
    TokenCache.obtainTokensForNamenodes(
        job.getCredentials(),
        Stream.concat(Stream.of(attempt.work()), inputs.stream()).toArray(Path[]::new),
        conf);
    // The next stage, and under Oozie the launcher, still needs the same tokens.
    job.setCancelDelegationTokenUponJobCompletion(false);
  }

  /**
   * Redacts secrets such as an object store's key, since YARN's pages and history show a job's
   * settings.
   */
  private static void hideSecrets(Configuration settings) {
    ConfigRedactor redactor = new ConfigRedactor(settings);
    Set<String> hidden =
        new TreeSet<>(settings.getTrimmedStringCollection(MRJobConfig.MR_JOB_REDACTED_PROPERTIES));
    for (Map.Entry<String, String> setting : settings) {
      if (!redactor.redact(setting.getKey(), setting.getValue()).equals(setting.getValue())) {
        hidden.add(setting.getKey());
      }
    }
    settings.set(MRJobConfig.MR_JOB_REDACTED_PROPERTIES, String.join(",", hidden));
  }

  private List<String> hostsOf(InputItem item) throws IOException {
    BlockLocation[] blocks =
        Storage.of(item.file(), conf).getFileBlockLocations(item.file(), item.start(), 1);
    return blocks == null || blocks.length == 0 ? List.of() : List.of(blocks[0].getHosts());
  }
}
