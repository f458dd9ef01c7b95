package tagjoin.validate.findings;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Row;
import tagjoin.plan.asof.Overlap;

/**
 * The overlaps and gaps between consecutive right rows of an {@code as_of} join. Each task fills
 * one, and the driver adds them up.
 */
public final class IntervalFindings {
  /** Two rows of one key whose intervals overlap, by their origins. */
  public record Example(List<String> key, long first, long second, Overlap how) {}

  private long overlaps;
  private @Nullable Example example;
  private long gapsOfOne;
  private long seamless;

  /** How many rows overlap the one that starts next. */
  public long overlaps() {
    return overlaps;
  }

  /** The earliest in the input. */
  public @Nullable Example example() {
    return example;
  }

  /** How many rows end one day or step before the next starts. That suggests an inclusive end. */
  public long gapsOfOne() {
    return gapsOfOne;
  }

  /** How many end just where the next one starts. */
  public long seamless() {
    return seamless;
  }

  public void addOverlap(Row key, long first, long second, Overlap how) {
    overlaps++;
    if (example == null || first < example.first()) {
      example = new Example(KeyCount.shortened(KeyCount.valuesOf(key)), first, second, how);
    }
  }

  public void addGapOfOne() {
    gapsOfOne++;
  }

  public void addSeamless() {
    seamless++;
  }

  void add(IntervalFindings other) {
    overlaps += other.overlaps;
    gapsOfOne += other.gapsOfOne;
    seamless += other.seamless;
    if (other.example != null && (example == null || other.example.first() < example.first())) {
      example = other.example;
    }
  }
}
