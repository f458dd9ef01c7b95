package tagjoin.ingest.read;

import org.jspecify.annotations.Nullable;

/**
 * What a task found in one chunk.
 *
 * @param lines how many lines its records span
 * @param totals one of the last rows, if it looks like a file's totals
 */
public record ChunkCounts(
    int chunk, long lines, long rows, long blank, long skipped, @Nullable Totals totals) {
  /** A row that starts with a word such as "Total". */
  public record Totals(long origin, String label) {}
}
