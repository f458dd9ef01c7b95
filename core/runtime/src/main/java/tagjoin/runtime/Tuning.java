package tagjoin.runtime;

import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;

/**
 * The {@code -D} settings that the manual names, checked before anything runs. A null means that
 * tagjoin chooses the value.
 *
 * @param taskMemory the bytes of heap that a task may fill
 * @param lockTimeoutMillis how long a lock's holder may be silent before it counts as dead
 */
public record Tuning(
    @Nullable Integer reducers,
    @Nullable Long splitBytes,
    @Nullable Long taskMemory,
    long lockTimeoutMillis) {
  /** Hadoop's local runner keeps a copy of all settings for each task, for the whole job. */
  static final int MOST_LOCAL_TASKS = 500;

  private static final int MOST_REDUCERS = 100_000;
  private static final String SPLIT_BYTES = FileInputFormat.SPLIT_MAXSIZE;
  private static final String TASK_MEMORY = "tagjoin.task.memory";
  private static final String LOCK_TIMEOUT = "tagjoin.lock.timeout.ms";
  private static final long MOST_BYTES = 1L << 50;

  /**
   * Reads the settings. Most come only from {@code given}, the user's own, since a site's default
   * number of reducers is not the user's choice.
   */
  static Tuning of(Configuration conf, Map<String, String> given) {
    for (String name : List.of(MRJobConfig.MAP_MEMORY_MB, MRJobConfig.REDUCE_MEMORY_MB)) {
      Long unused = number(name, given.get(name), Integer.MAX_VALUE, "");
    }
    boolean local = LocalRunner.isChosen(conf);
    Long reducers =
        number(
            MRJobConfig.NUM_REDUCES,
            given.get(MRJobConfig.NUM_REDUCES),
            local ? MOST_LOCAL_TASKS : MOST_REDUCERS,
            local ? " without a cluster" : "");
    Long timeout =
        number(LOCK_TIMEOUT, conf.getTrimmed(LOCK_TIMEOUT), TimeUnit.DAYS.toMillis(1), "");
    return new Tuning(
        reducers == null ? null : reducers.intValue(),
        number(SPLIT_BYTES, given.get(SPLIT_BYTES), MOST_BYTES, ""),
        number(TASK_MEMORY, given.get(TASK_MEMORY), MOST_BYTES, ""),
        timeout == null ? 30_000 : timeout);
  }

  private static @Nullable Long number(
      String name, @Nullable String text, long most, String where) {
    if (text == null) {
      return null;
    }
    if (!text.matches("\\d{1,18}") || Long.parseLong(text) < 1 || Long.parseLong(text) > most) {
      throw TagjoinException.wrongJob(
          "-D %s takes a whole number from 1 to %,d%s, not %s. Correct it, or leave it out.",
          name, most, where, Phrases.quoted(text));
    }
    return Long.valueOf(text);
  }
}
