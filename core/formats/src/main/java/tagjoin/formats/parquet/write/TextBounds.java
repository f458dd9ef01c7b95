package tagjoin.formats.parquet.write;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Swar;

/**
 * Tracks the least and the greatest string of a page, for its statistics. For most strings, the
 * first eight bytes show that they are neither.
 */
final class TextBounds {
  private byte @Nullable [] least;
  private byte @Nullable [] greatest;
  private long leastPrefix = Long.MAX_VALUE;
  private long greatestPrefix = Long.MIN_VALUE;

  /** Adds a string. The array must have the spare bytes of a {@link Bytes}. */
  void add(byte[] bytes, int start, int end) {
    // With the sign flipped, these numbers are in the order of unsigned bytes.
    long prefix =
        Long.reverseBytes(Swar.word(bytes, start) & Swar.firstBytes(end - start)) ^ Long.MIN_VALUE;
    if (prefix <= leastPrefix || prefix >= greatestPrefix) {
      compare(bytes, start, end, prefix);
    }
  }

  private void compare(byte[] bytes, int start, int end, long prefix) {
    if (least == null || greatest == null) {
      least = Arrays.copyOfRange(bytes, start, end);
      greatest = least;
    } else if (prefix <= leastPrefix
        && Arrays.compareUnsigned(bytes, start, end, least, 0, least.length) < 0) {
      least = Arrays.copyOfRange(bytes, start, end);
    } else if (prefix >= greatestPrefix
        && Arrays.compareUnsigned(bytes, start, end, greatest, 0, greatest.length) > 0) {
      greatest = Arrays.copyOfRange(bytes, start, end);
    }
    leastPrefix = Math.min(leastPrefix, prefix);
    greatestPrefix = Math.max(greatestPrefix, prefix);
  }

  /** Adds the two bounds to the statistics. At least one string must have been added. */
  void addTo(Statistics<?> bounds) {
    bounds.updateStats(Binary.fromConstantByteArray(requireNonNull(least)));
    bounds.updateStats(Binary.fromConstantByteArray(requireNonNull(greatest)));
  }
}
