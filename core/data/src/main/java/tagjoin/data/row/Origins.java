package tagjoin.data.row;

import java.util.List;
import tagjoin.common.message.FileLine;

/**
 * Turns a row's origin into a file and a line. An origin packs the number of the split that one
 * task read (23 bits) and a line within that split (40 bits). So a task need not know how many
 * lines came before its split.
 */
public record Origins(List<String> files, List<SplitStart> chunks) {
  /** The most splits that an origin can number, beside its sign bit and its line. */
  public static final int MAX_SPLITS = 1 << 23;

  private static final int LINE_BITS = 40;

  /**
   * The file of a split, as an index into {@link Origins#files}, and the number of its first line.
   */
  public record SplitStart(int file, long line) {}

  public Origins {
    files = List.copyOf(files);
    chunks = List.copyOf(chunks);
  }

  /** Origins sort in the order of the input. {@code line} counts from 0. */
  public static long of(int split, long line) {
    return ((long) split << LINE_BITS) | line;
  }

  /**
   * Rotates the split's number into the low bits, which makes nearly every origin a small number.
   */
  public static long compact(long origin) {
    return Long.rotateRight(origin, LINE_BITS);
  }

  public static long fromCompact(long compact) {
    return Long.rotateLeft(compact, LINE_BITS);
  }

  public int fileOf(long origin) {
    return splitOf(origin).file();
  }

  public long lineOf(long origin) {
    return splitOf(origin).line() + (origin & ((1L << LINE_BITS) - 1));
  }

  public FileLine placeOf(long origin) {
    return new FileLine(files.get(fileOf(origin)), lineOf(origin));
  }

  private SplitStart splitOf(long origin) {
    return chunks.get((int) (origin >>> LINE_BITS));
  }
}
