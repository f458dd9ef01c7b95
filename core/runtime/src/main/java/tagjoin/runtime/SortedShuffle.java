package tagjoin.runtime;

import tagjoin.runtime.shuffle.BucketWriter;
import tagjoin.runtime.task.GroupReducer;

/**
 * The sizes of a job whose reducers sort the rows of one bucket at a time. See {@link
 * MapReduceJob.Reduce} for {@code shuffledShare}.
 */
public record SortedShuffle(int reducers, int buckets, double shuffledShare) {
  /** A bucket is sorted within a core's own cache. */
  private static final long BUCKET_BYTES = 1 << 20;

  private static final double BLOCK_OVERHEAD = 1.1;

  /**
   * The rows take {@code bytes} in the shuffle, which is {@code growth} times their stored size.
   */
  public static SortedShuffle of(long bytes, double growth, Resources resources) {
    int reducers = resources.reducersFor(bytes);
    return new SortedShuffle(
        reducers,
        BucketWriter.count(bytes / BUCKET_BYTES, reducers, resources.bufferMemory()),
        BLOCK_OVERHEAD * growth);
  }

  public MapReduceJob.Reduce reduceBy(Class<? extends GroupReducer> reducer) {
    return new MapReduceJob.Reduce(reducer, reducers, shuffledShare);
  }
}
