package tagjoin.runtime.sort;

import java.io.IOException;
import java.nio.file.Path;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.value.SortKey;

/**
 * One side's rows of one key, in order. Each row has up to two points, such as its date and its
 * amount, and the rows that have the same points form a set. Sets are numbered from 0 and can be
 * read in any order. What does not fit in memory waits on disk.
 */
public final class RowSets {
  // What is stored for each set. Two numbers for each point follow.
  private static final int ADDRESS = 0;
  private static final int ROWS_BEFORE = 1;
  private static final int POINTS = 2;

  private final int points;
  private final int stride;
  private final Pages rows;
  private final PagedLongs index;
  private final SortKey lastFirst = new SortKey();
  private final SortKey lastSecond = new SortKey();
  private final Row view = new Row();
  private int sets;
  private long count;
  private int page;
  private int at;

  RowSets(int points, Path scratch, long memory) {
    this.points = points;
    this.stride = POINTS + 2 * points;
    this.rows = new Pages(scratch, memory / 2);
    this.index = new PagedLongs(scratch, memory / 2);
  }

  void add(Row row, SortKey first, SortKey second) throws IOException {
    Bytes last = rows.toAppend();
    if (sets == 0 || !first.isAt(lastFirst) || !second.isAt(lastSecond)) {
      sets = Math.incrementExact(sets);
      index.add((long) rows.lastNumber() << Integer.SIZE | last.length());
      index.add(count);
      lastFirst.set(first);
      lastSecond.set(second);
      for (int point = 0; point < points; point++) {
        index.add((point == 0 ? first : second).high());
        index.add((point == 0 ? first : second).low());
      }
    }
    Block.add(last, row);
    count++;
  }

  public int sets() {
    return sets;
  }

  public long rows() {
    return count;
  }

  /** The rows of all earlier sets. {@code set} may be the one after the last. */
  public long rowsBefore(int set) throws IOException {
    return set == 0 ? 0 : set == sets ? count : index.get((long) set * stride + ROWS_BEFORE);
  }

  public long rowsIn(int set) throws IOException {
    return rowsBefore(set + 1) - rowsBefore(set);
  }

  /** Puts a set's first point, for 0, or its second in {@code into}. */
  public SortKey point(int set, int point, SortKey into) throws IOException {
    long start = (long) set * stride + POINTS + 2L * point;
    return into.set(index.get(start), index.get(start + 1));
  }

  /** Makes {@link #next} go on from the first row of a set. */
  public RowSets seek(int set) throws IOException {
    long address = set == 0 ? 0 : index.get((long) set * stride + ADDRESS);
    page = (int) (address >>> Integer.SIZE);
    at = (int) address;
    return this;
  }

  /** The next row, of which there must be one. It is valid until the next call. */
  public Row next() throws IOException {
    Bytes bytes = rows.get(page);
    if (at == bytes.length()) {
      bytes = rows.get(++page);
      at = 0;
    }
    at = Block.read(bytes.array(), at, view).end();
    return view;
  }

  /** Hands over the next {@code some} rows. */
  public void next(long some, RowSink sink) throws IOException {
    for (long row = 0; row < some; row++) {
      sink.accept(next());
    }
  }

  public void forEach(RowSink sink) throws IOException {
    seek(0).next(count, sink);
  }

  void clear() throws IOException {
    if (sets > 0) {
      rows.clear();
      index.clear();
      sets = 0;
      count = 0;
    }
  }
}
