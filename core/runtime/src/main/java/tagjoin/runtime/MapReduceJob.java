package tagjoin.runtime;

import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.InputItem;
import tagjoin.runtime.task.ItemMapper;

/**
 * A job for the {@link Engine}.
 *
 * @param name unique within its attempt, and fit for a folder's name
 * @param settings what {@code Task#settings} returns
 * @param splits the items of each map task
 * @param reduce null for a job of map tasks alone
 * @param cached files that every task reads; see {@code TaskCache}
 */
public record MapReduceJob(
    String name,
    Object settings,
    Class<? extends ItemMapper<?>> mapper,
    List<? extends List<? extends InputItem>> splits,
    @Nullable Reduce reduce,
    List<Path> cached) {

  /**
   * The reduce side.
   *
   * @param shuffledShare the bytes that a map task is expected to send for each byte that it reads
   * @param inBuckets false if each group is a key
   */
  public record Reduce(
      Class<? extends GroupReducer> reducer, int tasks, double shuffledShare, boolean inBuckets) {
    public Reduce(Class<? extends GroupReducer> reducer, int tasks, double shuffledShare) {
      this(reducer, tasks, shuffledShare, true);
    }
  }
}
