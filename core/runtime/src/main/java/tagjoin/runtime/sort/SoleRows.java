package tagjoin.runtime.sort;

import java.io.IOException;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.spec.Side;

/**
 * Keeps the rows of keys that have at most one row on each side, as most references have. Such rows
 * need no order, so a hash table can pair them. A key's rows go to the sorter as soon as one side
 * has a second, and all do once the table is full.
 */
public final class SoleRows {
  // An entry has a number for each side: one of these two, or the position of the side's row in the
  // arena.
  private static final int NONE = 0;
  private static final int IN_SORTER = -1;

  /** Takes the rows of one key after another. Its arguments are valid only during a call. */
  public interface Sink {
    void pair(Row left, Row right) throws IOException;

    /** No row of the other side has this row's key. */
    void alone(Side side, Row row) throws IOException;
  }

  /** Takes the rows that the table does not keep. */
  interface Sorter {
    void add(Side side, Row key, Row row) throws IOException;
  }

  private final KeyTable keys = new KeyTable(Side.BOTH.size());
  private final long memory;
  private final Sink sink;
  private final Sorter sorter;
  private final Row key = new Row();
  private final Row left = new Row();
  private final Row right = new Row();
  private boolean wasFull;

  SoleRows(long memory, Sink sink, Sorter sorter) {
    this.memory = memory;
    this.sink = sink;
    this.sorter = sorter;
  }

  void add(Side side, Row rowKey, Row row) throws IOException {
    if (wasFull) {
      sorter.add(side, rowKey, row);
      return;
    }
    int entry = keys.add(rowKey, rowKey.hash());
    if (keys.get(entry, numberOf(side)) == NONE) {
      keys.set(entry, numberOf(side), keys.arena().length());
      Block.add(keys.arena(), row);
    } else {
      moveToSorter(entry);
      sorter.add(side, rowKey, row);
    }
    if (keys.bytesUsed() > memory) {
      for (int i = 0; i < keys.size(); i++) {
        moveToSorter(keys.entry(i));
      }
      keys.clear();
      wasFull = true;
    }
  }

  private void moveToSorter(int entry) throws IOException {
    for (Side side : Side.BOTH) {
      if (read(entry, side, left)) {
        sorter.add(side, keys.key(entry, key), left);
      }
      keys.set(entry, numberOf(side), IN_SORTER);
    }
  }

  /** Hands over the rows that it still has, and forgets every key. */
  void drain() throws IOException {
    for (int i = 0; i < keys.size(); i++) {
      boolean hasLeft = read(keys.entry(i), Side.LEFT, left);
      boolean hasRight = read(keys.entry(i), Side.RIGHT, right);
      if (hasLeft && hasRight) {
        sink.pair(left, right);
      } else if (hasLeft) {
        sink.alone(Side.LEFT, left);
      } else if (hasRight) {
        sink.alone(Side.RIGHT, right);
      }
    }
    keys.clear();
    wasFull = false;
  }

  private boolean read(int entry, Side side, Row into) {
    int position = (int) keys.get(entry, numberOf(side));
    if (position > NONE) {
      Block.read(keys.arena().array(), position, into);
    }
    return position > NONE;
  }

  private static int numberOf(Side side) {
    return side == Side.LEFT ? 0 : 1;
  }
}
