package tagjoin.ingest.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tagjoin.common.message.Exit;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.common.message.Words;
import tagjoin.data.row.Origins;
import tagjoin.plan.result.Check;

/**
 * Proves that a file was read whole and once. Its first chunk's records must start where its rows
 * do, each other's where the one before ended, and the last's must end where the file does:
 *
 * <pre>
 * chunks    |0          |100        |200     250|
 * records    0 ───────── 112 ─────── 203 ─── 250     tiled
 * records    0 ───────── 112   131 ─ 203 ─── 250     a gap: the second chunk guessed its start wrongly
 * </pre>
 */
public final class Coverage {
  private Coverage() {}

  /** The one result of each chunk, in their order. */
  public static List<ChunkResult> oneForEach(List<Chunk> chunks, List<ChunkResult> results) {
    Map<Integer, List<ChunkResult>> byChunk =
        results.stream().collect(Collectors.groupingBy(ChunkResult::chunk));
    List<ChunkResult> ordered = new ArrayList<>();
    for (Chunk chunk : chunks) {
      List<ChunkResult> own = byChunk.getOrDefault(chunk.number(), List.of());
      if (own.size() != 1) {
        throw refusal(chunk, "a part of it was read " + Words.count(own.size(), "time"));
      }
      if (own.get(0).span().records() != own.get(0).fates()) {
        throw refusal(
            chunk,
            "a part of it has "
                + Words.count(own.get(0).span().records(), "record")
                + " but "
                + Words.count(own.get(0).fates(), "fate"));
      }
      ordered.add(own.get(0));
    }
    return ordered;
  }

  /**
   * Whether one file's chunks tile it. Throws the first fault that one met, if all before it did.
   *
   * @param results those of all chunks, from {@link #oneForEach}
   */
  public static boolean tiles(List<Chunk> ofAFile, List<ChunkResult> results, Origins origins) {
    Extent extent = ofAFile.get(0).fileScan().extent();
    long at = extent.start();
    Span last = Span.EMPTY;
    for (Chunk chunk : ofAFile) {
      last = results.get(chunk.number()).span();
      if (last.from() == Span.NOWHERE) {
        continue;
      }
      if (last.from() != at) {
        return false;
      }
      if (last.fault() != null) {
        throw new TagjoinException(Exit.UNFIT_DATA, last.fault().at(origins));
      }
      at = last.to();
    }
    return extent.end() == Extent.UNKNOWN ? last.reachedEnd() : at == extent.end();
  }

  public static TagjoinException refusal(Chunk chunk, String how) {
    return TagjoinException.broken(
        "Ingest does not cover %s: %s. Run again to redo it; if this comes again, it is a bug.",
        chunk.source().name(), how);
  }

  public static Check passed(String table, int files, long records) {
    return new Check(
        table + ".coverage",
        true,
        Message.of(
            "%s read from start to end, and %s with one fate each.",
            Words.count(files, "file"), Words.count(records, "record")));
  }
}
