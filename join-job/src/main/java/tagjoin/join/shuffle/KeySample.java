package tagjoin.join.shuffle;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import tagjoin.data.column.BatchRows;
import tagjoin.data.key.KeyPart;
import tagjoin.data.key.KeyReader;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.formats.block.BlockReader;
import tagjoin.formats.parquet.ParquetRange;
import tagjoin.formats.parquet.RangeReader;
import tagjoin.join.operator.HotKeys.HotKey;
import tagjoin.plan.FanOutLimit;
import tagjoin.plan.JoinStep;
import tagjoin.plan.result.StoredRows;
import tagjoin.spec.Side;
import tagjoin.storage.StoredFile;

/**
 * Finds hot keys by sampling blocks at even intervals through both sides. The result is
 * deterministic.
 */
public final class KeySample {
  private static final int LEAST_BLOCKS = 64;
  private static final int MOST_BLOCKS = 1024;

  /** A key that the sample has fewer times than this may be there by chance. */
  private static final int LEAST_COUNT = 32;

  /** A key is hot if it has more than 1/8 of a reducer's average load. */
  private static final int LOAD_DIVISOR = 8;

  private static final int LONGEST_KEY = 1024;

  private final KeyTable counts = new KeyTable(Side.BOTH.size());
  private final Map<Side, Double> rowsPerSample = new EnumMap<>(Side.class);
  private final JoinStep step;
  private final int reducers;
  private long allRows;
  private long sampledRows;

  public KeySample(JoinStep step, int reducers) {
    this.step = step;
    this.reducers = reducers;
  }

  public void add(Side side, List<KeyPart> key, StoredRows rows, Path work, Configuration conf)
      throws IOException {
    KeyReader keys = new KeyReader(key, step.input(side).stored().size());
    sampledRows = 0;
    RowSink count =
        row -> {
          sampledRows++;
          if (keys.read(row) == KeyReader.Status.PRESENT && keys.key().length() <= LONGEST_KEY) {
            counts.increase(counts.add(keys.key(), keys.key().hash()), number(side), 1);
          }
        };
    Row view = new Row();
    // The start of each block is enough, and keeps the table of counts small.
    BlockSink countStart =
        block -> {
          int room = Block.TARGET_BYTES;
          for (int at = 0; at < block.length() && room > 0; at = view.end()) {
            count.accept(Block.read(block.array(), at, view));
            room -= Block.HEADER_BYTES + view.length();
          }
        };
    int blocks = Math.min(MOST_BLOCKS, Math.max(LEAST_BLOCKS, 4 * reducers));
    long stride = Math.max(2L * Block.TARGET_BYTES, rows.bytes() / blocks);
    long position = 0;
    // Only the key's columns are decoded, since a range is read from the start of its row group.
    Set<Integer> keyColumns = key.stream().map(KeyPart::column).collect(Collectors.toSet());
    try (RangeReader reader = new RangeReader(conf)) {
      for (ParquetRange range : rows.inPlace()) {
        for (; position < range.bytes(); position += stride) {
          reader.read(
              range.sample(position, Block.TARGET_BYTES).only(keyColumns::contains),
              new BatchRows(Block.rowsTo(count)));
        }
        position -= range.bytes();
      }
    }
    for (StoredFile file : rows.files()) {
      if (position < file.bytes()) {
        try (BlockReader reader = new BlockReader(file.in(work), file.bytes(), conf)) {
          for (; position < file.bytes(); position += stride) {
            reader.skipTo(position);
            reader.next(countStart);
          }
        }
      }
      position -= file.bytes();
    }
    allRows += rows.count();
    rowsPerSample.put(side, (double) rows.count() / Math.max(1, sampledRows));
  }

  /** Whether some key is in one side's sample {@value #LEAST_COUNT} times or more. */
  public boolean hasAFrequentKey() {
    return IntStream.range(0, counts.size())
        .map(counts::entry)
        .anyMatch(entry -> Math.max(counts.get(entry, 0), counts.get(entry, 1)) >= LEAST_COUNT);
  }

  public List<HotKey> hotKeys() {
    List<HotKey> hot = new ArrayList<>();
    for (int i = 0; i < counts.size(); i++) {
      int entry = counts.entry(i);
      Side heavier = rows(entry, Side.LEFT) >= rows(entry, Side.RIGHT) ? Side.LEFT : Side.RIGHT;
      if (counts.get(entry, number(heavier)) >= LEAST_COUNT
          && rows(entry, heavier) * LOAD_DIVISOR * reducers > allRows
          && (heavier == Side.LEFT || canSpreadRight(rows(entry, Side.RIGHT)))) {
        hot.add(HotKey.of(counts.key(entry, new Row()), heavier));
      }
    }
    return hot;
  }

  /**
   * Whether a key's right rows may be spread. A semi join would write the copied left row at every
   * reducer. And a reducer with too few of the right rows would not notice that the key is over the
   * {@link FanOutLimit}.
   */
  private boolean canSpreadRight(double rows) {
    return !step.type().writesMatchedLeftOnce()
        && (!FanOutLimit.appliesTo(step.spec()) || rows > 2.0 * FanOutLimit.RIGHT_ROWS * reducers);
  }

  private double rows(int entry, Side side) {
    return counts.get(entry, number(side)) * rowsPerSample.getOrDefault(side, 0.0);
  }

  private static int number(Side side) {
    return side == Side.LEFT ? 1 : 0;
  }
}
