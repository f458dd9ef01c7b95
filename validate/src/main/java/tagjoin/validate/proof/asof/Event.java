package tagjoin.validate.proof.asof;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.runtime.sort.SortEntry;
import tagjoin.validate.proof.KeyAggregate;

/**
 * The kinds of event on one key's time line. Events at the same time are handled in this order, so
 * an interval includes its start and excludes its end.
 *
 * <p>An event is an entry of a {@link KeySorter}. Its row holds an aggregate or a set-aside row,
 * followed on the right side by the interval's other bound.
 */
enum Event {
  END,
  FILTERED_END,
  RIGHT_SET_ASIDE,
  START,
  FILTERED_START,
  LEFT,
  FILTERED_LEFT,
  LEFT_SET_ASIDE;

  private static final Event[] ALL = values();

  @SuppressWarnings("EnumOrdinal") // It never leaves the task.
  int kind() {
    return ordinal();
  }

  static Event of(SortEntry entry) {
    return ALL[entry.kind()];
  }

  /**
   * Appends an aggregate, except for its first origin, which travels as the row's. The cell sum is
   * written only if the join {@code compares}.
   */
  static void addAggregate(Bytes row, KeyAggregate aggregate, boolean compares) {
    row.addLong(aggregate.rows());
    row.addLong(aggregate.sum());
    row.addLong(aggregate.placedSum());
    row.addLong(aggregate.second());
    if (compares) {
      row.addLong(aggregate.cellSum());
    }
  }

  static KeyAggregate aggregateIn(Row row, KeyAggregate into) {
    byte[] bytes = row.bytes();
    int at = row.start();
    return into.of(
        Swar.word(bytes, at),
        Swar.word(bytes, at + Long.BYTES),
        Swar.word(bytes, at + 2 * Long.BYTES),
        row.origin(),
        Swar.word(bytes, at + 3 * Long.BYTES));
  }

  static long cellSumIn(Row row) {
    return Swar.word(row.bytes(), row.start() + 4 * Long.BYTES);
  }

  static SortKey otherBoundIn(Row row, SortKey into) {
    return into.read(row.bytes(), row.end() - SortKey.BYTES);
  }

  static Row withoutBound(Row row, Row view) {
    return view.view(row.bytes(), row.start(), row.end() - SortKey.BYTES, row.origin());
  }
}
