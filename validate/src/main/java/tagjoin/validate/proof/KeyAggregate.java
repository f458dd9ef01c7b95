package tagjoin.validate.proof;

import tagjoin.data.key.KeyTable;
import tagjoin.validate.checksum.Checksum;

/**
 * The count, checksums and first two origins of one side's rows with one key. The object is mutable
 * and reused. Aggregates merge, so a map task can send one for many rows: those of lines 7 and 3
 * give 2 rows, the sums of their hashes, and the origins 3 and 7.
 */
public final class KeyAggregate {
  /** How many of a {@link KeyTable}'s numbers an aggregate takes. */
  public static final int NUMBERS = 6;

  /** How many numbers a key takes without its sums, as {@link #countRow} stores it. */
  public static final int COUNT_NUMBERS = 3;

  private static final int ROWS = 0;
  private static final int FIRST = 1;
  private static final int SECOND = 2;
  private static final int SUM = 3;
  private static final int CELL_SUM = 4;
  private static final int PLACED_SUM = 5;

  /**
   * Stands for a placed sum that follows from a single row's sum and origin. No checksum is
   * negative.
   */
  private static final long FOLLOWS = -1;

  private long rows;
  private long sum;

  private long placedSum;
  private long cellSum;
  private long first;
  private long second;

  public long rows() {
    return rows;
  }

  /** The sum of the rows' {@link SideProjectionHasher#ofProjection}. */
  public long sum() {
    return sum;
  }

  /**
   * The sum of the rows' {@link SideProjectionHasher#placed}, which their receipts must give again.
   */
  public long placedSum() {
    return placedSum == FOLLOWS ? Checksum.placed(sum, first) : placedSum;
  }

  /**
   * Whether {@link #placedSum} follows from the rest, as where the result takes the whole of a
   * single row.
   */
  boolean placedSumFollows() {
    return placedSum == FOLLOWS || placedSum == Checksum.placed(sum, first);
  }

  /** Under {@code compare}, the sum of the rows' weighted cell hashes; see {@code PairSum}. */
  public long cellSum() {
    return cellSum;
  }

  public KeyAggregate withCells(long sum) {
    cellSum = sum;
    return this;
  }

  /** The origin of the first row in the input. */
  public long first() {
    return first;
  }

  /** The origin of the second row, if there are several. */
  public long second() {
    return second;
  }

  /** Sets this to one row whose projection is the whole row. */
  public KeyAggregate ofWholeRow(long sum, long origin) {
    return ofOneRow(sum, FOLLOWS, origin);
  }

  public KeyAggregate ofOneRow(long sum, long placedSum, long origin) {
    return of(1, sum, placedSum, origin, Long.MAX_VALUE);
  }

  public KeyAggregate of(long rows, long sum, long placedSum, long first, long second) {
    this.cellSum = 0;
    this.placedSum = placedSum;
    this.rows = rows;
    this.sum = sum;

    this.first = first;
    this.second = second;
    return this;
  }

  /** Loads the aggregate that starts at number {@code base} of an entry. */
  public KeyAggregate load(KeyTable table, int entry, int base) {
    rows = table.get(entry, base + ROWS);
    sum = table.get(entry, base + SUM);

    placedSum = table.get(entry, base + PLACED_SUM);
    cellSum = table.get(entry, base + CELL_SUM);
    first = flipped(table.get(entry, base + FIRST));
    second = flipped(table.get(entry, base + SECOND));
    return this;
  }

  public static long rowsIn(KeyTable table, int entry, int base) {
    return table.get(entry, base + ROWS);
  }

  public void addTo(KeyTable table, int entry, int base) {
    table.increase(entry, base + ROWS, rows);
    table.set(entry, base + SUM, Checksum.add(sum, table.get(entry, base + SUM)));
    table.set(
        entry, base + PLACED_SUM, Checksum.add(placedSum(), table.get(entry, base + PLACED_SUM)));

    if (cellSum != 0) {
      table.set(entry, base + CELL_SUM, Checksum.add(cellSum, table.get(entry, base + CELL_SUM)));
    }
    long storedFirst = table.get(entry, base + FIRST);
    long storedSecond = table.get(entry, base + SECOND);
    table.set(entry, base + FIRST, mergedFirst(storedFirst, first));
    table.set(entry, base + SECOND, mergedSecond(storedFirst, storedSecond, first, second));
  }

  /** Does what {@link #addTo} does for one row without sums, in a plain array. */
  public static void countRow(long[] numbers, int base, long origin) {
    long storedFirst = numbers[base + FIRST];
    numbers[base + ROWS]++;
    numbers[base + FIRST] = mergedFirst(storedFirst, origin);
    numbers[base + SECOND] =
        mergedSecond(storedFirst, numbers[base + SECOND], origin, Long.MAX_VALUE);
  }

  /** Loads what {@link #countRow} has counted. */
  public KeyAggregate loadCount(long[] numbers, int base) {
    return of(
        numbers[base + ROWS],
        0,
        0,
        flipped(numbers[base + FIRST]),
        flipped(numbers[base + SECOND]));
  }

  /** The earlier of a stored origin and {@code first}, {@link #flipped} for storing. */
  private static long mergedFirst(long storedFirst, long first) {
    return flipped(min(first, flipped(storedFirst)));
  }

  /** The second earliest of two stored origins and two more, {@link #flipped} for storing. */
  private static long mergedSecond(long storedFirst, long storedSecond, long first, long second) {
    long later = first ^ flipped(storedFirst) ^ min(first, flipped(storedFirst));
    return flipped(min(later, min(second, flipped(storedSecond))));
  }

  /**
   * Reverses the order of origins for storing, so that the zero in a new entry means "later than
   * any".
   */
  private static long flipped(long origin) {
    return Long.MAX_VALUE - origin;
  }

  /**
   * A branch-free minimum of non-negative numbers. Java 17 compiles {@link Math#min(long, long)} to
   * a branch.
   */
  private static long min(long a, long b) {
    return b + ((a - b) & ((a - b) >> (Long.SIZE - 1)));
  }
}
