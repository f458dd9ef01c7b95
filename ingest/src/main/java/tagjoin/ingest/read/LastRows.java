package tagjoin.ingest.read;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.core.row.Block;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Row;
import tagjoin.ingest.form.OddRowWarning;

/**
 * Keeps a chunk's last few rows, to see whether one of them is a file's totals. A footer may follow
 * those.
 */
final class LastRows {
  private static final int KEPT = 4;

  private final Bytes[] blocks = Stream.generate(Bytes::new).limit(KEPT).toArray(Bytes[]::new);
  private int next;

  void add(Row row) {
    blocks[next].clear();

    Block.add(blocks[next], row);
    next = (next + 1) % KEPT;
  }

  ChunkCounts.@Nullable Totals totals() {
    return Arrays.stream(blocks)
        .filter(block -> block.length() > 0)
        .map(block -> Block.read(block.array(), 0, new Row()))
        .map(row -> new ChunkCounts.Totals(row.origin(), RowStart.firstValue(row)))
        .filter(row -> OddRowWarning.isTotalsLabel(row.label()))
        .max(Comparator.comparingLong(ChunkCounts.Totals::origin))
        .orElse(null);
  }
}
