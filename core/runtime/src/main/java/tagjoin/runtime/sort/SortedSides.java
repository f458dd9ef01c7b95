package tagjoin.runtime.sort;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.PointReader;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.value.SortKey;
import tagjoin.spec.Side;

/**
 * Groups the rows of two sides by key, and gives each key's as two {@link RowSets}. Sets come in
 * the order of their first points. Within a set, the oldest rows come first, and rows of one age
 * come in the order of the input.
 */
public final class SortedSides {
  /** The second point and the age stand before the row, where the sorter compares them. */
  private static final int LEADING_WORDS = 3;

  /** Takes one key after another. Its arguments are valid only during a call. */
  public interface Sink {
    void accept(Row key, RowSets left, RowSets right) throws IOException;
  }

  private final int points;
  private final Origins origins;
  private final Sink sink;
  private final @Nullable SoleRows sole;
  private final KeySorter sorter;
  private final boolean hasLeadingWords;
  private final RowSets left;
  private final RowSets right;
  private final Bytes entry = new Bytes();
  private final Row view = new Row();
  private final SortKey second = new SortKey();
  private long rows;

  /**
   * Each row has {@code points} points, from 0 to 2. With none, a sink that is also a {@link
   * SoleRows.Sink} gets the keys that need no sorting there.
   */
  public SortedSides(
      int points, Origins origins, Sink sink, Path scratch, long memory, IORunnable heartbeat) {

    SortKey zero = new SortKey();
    this.points = points;
    this.origins = origins;
    this.sink = sink;
    this.hasLeadingWords = points > 1 || !origins.ages().isEmpty();
    this.sorter = new KeySorter(scratch, memory, hasLeadingWords ? LEADING_WORDS : 0, heartbeat);
    this.left = new RowSets(points, scratch, memory / 2);
    this.right = new RowSets(points, scratch, memory / 2);
    this.sole =
        points == 0 && sink instanceof SoleRows.Sink pairs
            ? new SoleRows(memory / 2, pairs, (side, key, row) -> sort(side, key, zero, zero, row))
            : null;
  }

  /**
   * Takes one side's blocks from a {@link KeyedRow#sender}. A row that lacks its key or a point
   * goes to {@code withoutKey} at once.
   */
  public BlockSink rowsOf(Side side, RowSink withoutKey) {
    KeyedRow keyed = new KeyedRow(points);
    return Block.rowsTo(
        sent -> {
          rows++;
          if (keyed.view(sent)) {
            add(side, keyed.key, keyed.first, keyed.second, keyed.row);
          } else {
            withoutKey.accept(keyed.row);
          }
        });
  }

  /** The same for plain rows, whose keys and points it reads itself. */
  public RowSink rowsOf(Side side, PointReader reader, RowSink withoutKey) {
    return row -> {
      rows++;
      if (reader.read(row)) {
        add(side, reader.key(), reader.first(), reader.second(), row);
      } else {
        withoutKey.accept(row);
      }
    };
  }

  private void add(Side side, Row key, SortKey first, SortKey second, Row row) throws IOException {
    if (sole != null) {
      sole.add(side, key, row);
    } else {
      sort(side, key, first, second, row);
    }
  }

  private void sort(Side side, Row key, SortKey first, SortKey second, Row row) throws IOException {
    if (hasLeadingWords) {
      entry.release();
      second.addTo(entry);
      entry.addLong(-origins.ageOf(row.origin()));
      row.copyTo(entry);
    }
    sorter.add(
        key,
        first,
        side == Side.LEFT ? 0 : 1,
        hasLeadingWords ? view.view(entry, row.origin()) : row);
  }

  /** How many rows it was given. */
  public long rows() {
    return rows;
  }

  /** How many rows have waited on disk to be sorted. */
  public long spilled() {
    return sorter.spilled();
  }

  /** Hands over every key that was added, and forgets it. */
  public void drain() throws IOException {
    if (sole != null) {
      sole.drain();
    }
    sorter.drainTo(
        new KeySorter.Sink() {
          @Override
          public void accept(SortEntry sorted) throws IOException {
            Row row = sorted.row();
            if (hasLeadingWords) {
              second.read(row.bytes(), row.start());
              row =
                  view.view(
                      row.bytes(),
                      row.start() + LEADING_WORDS * Long.BYTES,
                      row.end(),
                      row.origin());
            }
            (sorted.kind() == 0 ? left : right).add(row, sorted.point(), second);
          }

          @Override
          public void endKey(Row key) throws IOException {
            sink.accept(key, left, right);
            left.clear();
            right.clear();
          }
        });
  }
}
