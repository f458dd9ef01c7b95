package tagjoin.data.row;

import java.util.List;
import tagjoin.common.message.FileLine;

/**
 * Turns a row's origin into a file and a line. An origin is the number of the chunk that one task
 * read, and a line within it. Tasks thus need not know how many lines came before their chunk.
 */
public record Origins(List<String> files, List<ChunkStart> chunks) {
  /** The most chunks that the sign bit and the line leave room for. */
  public static final int MAX_CHUNKS = 1 << 23;

  private static final int LINE_BITS = 40;

  /**
   * The file of a chunk, as an index into {@link Origins#files}, and the number of its first line.
   */
  public record ChunkStart(int file, long line) {}

  public Origins {
    files = List.copyOf(files);
    chunks = List.copyOf(chunks);
  }

  /** Origins sort in the order of the input. {@code line} counts from 0. */
  public static long of(int chunk, long line) {
    return ((long) chunk << LINE_BITS) | line;
  }

  /** An origin with its chunk in the low bits, which makes a small number of nearly every one. */
  public static long compact(long origin) {
    return Long.rotateRight(origin, LINE_BITS);
  }

  public static long fromCompact(long compact) {
    return Long.rotateLeft(compact, LINE_BITS);
  }

  public int fileOf(long origin) {
    return chunkOf(origin).file();
  }

  public long lineOf(long origin) {
    return chunkOf(origin).line() + (origin & ((1L << LINE_BITS) - 1));
  }

  public FileLine placeOf(long origin) {
    return new FileLine(files.get(fileOf(origin)), lineOf(origin));
  }

  private ChunkStart chunkOf(long origin) {
    return chunks.get((int) (origin >>> LINE_BITS));
  }
}
