package tagjoin.data.row;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A MinHash sketch of a set of hashes, which estimates how much two sets overlap, such as the
 * records of two files. It keeps the least hash in each of 32 bins. The fraction of bins in which
 * two sketches agree estimates the Jaccard similarity of their sets.
 */
public final class MinHash {
  public static final int BINS = 32;

  private final int[] least = new int[BINS];

  public MinHash() {
    Arrays.fill(least, Integer.MAX_VALUE);
  }

  public void add(long hash) {
    int bin = (int) hash & (BINS - 1);
    least[bin] = Math.min(least[bin], (int) (hash >>> (Integer.SIZE + 1)));
  }

  /** Makes this the sketch of both sets together. */
  public MinHash add(MinHash other) {
    Arrays.setAll(least, bin -> Math.min(least[bin], other.least[bin]));
    return this;
  }

  /** Estimates the number of distinct hashes. The more a set has, the smaller its minimums are. */
  public double estimatedSize() {
    return (double) BINS
        * (BINS - 1)
        * Integer.MAX_VALUE
        / (1 + Arrays.stream(least).asLongStream().sum());
  }

  public int leastIn(int bin) {
    return least[bin];
  }

  public long binsAgreeingWith(MinHash other) {
    return IntStream.range(0, BINS).filter(bin -> least[bin] == other.least[bin]).count();
  }
}
