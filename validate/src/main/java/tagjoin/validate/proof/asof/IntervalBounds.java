package tagjoin.validate.proof.asof;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyReader;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.plan.JoinInput;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.plan.asof.IntervalReader;
import tagjoin.runtime.sort.KeySorter;
import tagjoin.runtime.sort.SortEntry;
import tagjoin.spec.Side;

/**
 * The sorted starts and ends of a small right table's intervals, by key. A map task rounds each
 * left row's time down to the last bound. That does not change what the row matches, and lets all
 * rows between two bounds share one aggregate.
 */
final class IntervalBounds implements KeySorter.Sink {
  /** Every map task holds them all. */
  static final long MOST_ROWS = 50_000;

  // A key's numbers, which are positions among the points.
  private static final int FIRST = 0;
  private static final int AFTER_LAST = 1;

  private final KeyTable keys = new KeyTable(2);
  private final Bytes points = new Bytes();
  private final SortKey bound = new SortKey();
  private int first;

  /**
   * Returns a sink that adds each right row's bounds to a sorter. Drain that into an instance of
   * this class.
   */
  static BlockSink boundsTo(KeySorter sorter, JoinInput right, AsOfPlan plan) {
    KeyReader reader = right.keyReader();
    IntervalReader intervals = plan.reader(Side.RIGHT);
    Row nothing = new Row();
    return Block.rowsTo(
        row -> {
          if (reader.read(row) == KeyReader.Status.PRESENT && intervals.read(row)) {
            sorter.add(reader.key(), intervals.start(), 0, nothing);
            sorter.add(reader.key(), intervals.end(), 0, nothing);
          }
        });
  }

  @Override
  public void accept(SortEntry entry) {
    entry.point().addTo(points);
  }

  @Override
  public void endKey(Row key) {
    int entry = keys.add(key, key.hash());
    keys.set(entry, FIRST, first);
    first = points.length() / SortKey.BYTES;
    keys.set(entry, AFTER_LAST, first);
  }

  /** Returns the key's last bound that is not after {@code time}, or else the least point. */
  SortKey lastBefore(Row key, SortKey time) {
    int entry = keys.find(key, key.hash());
    if (entry == KeyTable.ABSENT) {
      return bound.setLeast();
    }
    int from = (int) keys.get(entry, FIRST);
    for (int to = (int) keys.get(entry, AFTER_LAST); from < to; ) {
      int middle = (from + to) >>> 1;
      if (time.isBefore(bound.read(points.array(), middle * SortKey.BYTES))) {
        to = middle;
      } else {
        from = middle + 1;
      }
    }
    return from == keys.get(entry, FIRST)
        ? bound.setLeast()
        : bound.read(points.array(), (from - 1) * SortKey.BYTES);
  }
}
