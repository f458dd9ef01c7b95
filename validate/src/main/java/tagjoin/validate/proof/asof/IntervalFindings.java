package tagjoin.validate.proof.asof;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Row;
import tagjoin.plan.asof.Overlap;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.KeyCount;
import tagjoin.validate.findings.KindFindings;

/**
 * The overlaps and gaps between consecutive right rows of an {@code as_of} join. Each task fills
 * one, and the driver adds them up.
 */
final class IntervalFindings implements KindFindings {
  /** Two rows of one key whose intervals overlap, by their origins. */
  record Example(List<String> key, long first, long second, Overlap how) {}

  private long overlaps;
  private @Nullable Example example;
  private long gapsOfOne;
  private long seamless;

  static IntervalFindings in(Findings findings) {
    return findings.ofKind(IntervalFindings.class, IntervalFindings::new);
  }

  /** How many rows overlap the one that starts next. */
  long overlaps() {
    return overlaps;
  }

  /** The earliest in the input. */
  @Nullable Example example() {
    return example;
  }

  /** How many rows end one day or step before the next starts. That suggests an inclusive end. */
  long gapsOfOne() {
    return gapsOfOne;
  }

  /** How many end just where the next one starts. */
  long seamless() {
    return seamless;
  }

  void addOverlap(Row key, long first, long second, Overlap how) {
    overlaps++;
    if (example == null || first < example.first()) {
      example = new Example(KeyCount.shortened(KeyCount.valuesOf(key)), first, second, how);
    }
  }

  void addGapOfOne() {
    gapsOfOne++;
  }

  void addSeamless() {
    seamless++;
  }

  @Override
  public void add(KindFindings more) {
    IntervalFindings other = (IntervalFindings) more;
    overlaps += other.overlaps;
    gapsOfOne += other.gapsOfOne;
    seamless += other.seamless;
    if (other.example != null && (example == null || other.example.first() < example.first())) {
      example = other.example;
    }
  }
}
