package tagjoin.ingest.scan;

import org.jspecify.annotations.Nullable;
import tagjoin.plan.result.RecordMessage;

/**
 * The records that a format read for one {@link FileSplit}, by its own count.
 *
 * @param from where the first starts, or {@link #NOWHERE} if none starts in the split
 * @param to where the next after them starts
 * @param reachedEnd whether the file had no more
 * @param fault what stopped the reading. It counts only if {@code from} proves to be right
 */
public record RangeRead(
    long from,
    long to,
    long lines,
    long records,
    boolean reachedEnd,
    @Nullable RecordMessage fault) {
  public static final long NOWHERE = -1;
  public static final RangeRead EMPTY = new RangeRead(NOWHERE, NOWHERE, 0, 0, false, null);

  /** A copy that fails the coverage check, so that one task reads the whole file again. */
  public RangeRead unproved() {
    return new RangeRead(from, NOWHERE, lines, records, false, fault);
  }
}
