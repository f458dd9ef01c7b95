package tagjoin.validate.proof;

import tagjoin.core.key.KeyTable;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Row;
import tagjoin.core.row.Swar;

/**
 * What one side has under one key, as a reusable value. Tallies add up, so map tasks can send one
 * for many rows. In a block it is the key's length, the numbers that are not implied, and the key.
 */
public final class Tally {
  /** How many of a {@link KeyTable}'s numbers a tally takes. */
  public static final int NUMBERS = 5;

  private static final int ROWS = 0;
  private static final int SUM = 1;
  private static final int ALONE_SUM = 2;
  private static final int FIRST = 3;
  private static final int SECOND = 4;

  private static final int HAS_SEVERAL_ROWS = 1;
  private static final int HAS_ALONE_SUM = 2;
  private static final int FLAG_BITS = 2;

  private long rows;
  private long sum;
  private long aloneSum;
  private long first;
  private long second;

  public long rows() {
    return rows;
  }

  /** The sum of the rows' {@link ShareHasher#ofShare}. */
  public long sum() {
    return sum;
  }

  /**
   * The sum of the rows' {@link ShareHasher#alone}, where it is needed and does not follow from the
   * sum.
   */
  public long aloneSum() {
    return aloneSum;
  }

  /** The origin of the first row in the input. */
  public long first() {
    return first;
  }

  /** The origin of the second row, if there are several. */
  public long second() {
    return second;
  }

  public Tally ofOneRow(long sum, long aloneSum, long origin) {
    this.rows = 1;
    this.sum = sum;
    this.aloneSum = aloneSum;
    this.first = origin;
    this.second = Long.MAX_VALUE;
    return this;
  }

  /** Loads the tally that starts at number {@code base} of an entry. */
  public Tally load(KeyTable table, int entry, int base) {
    rows = table.get(entry, base + ROWS);
    sum = table.get(entry, base + SUM);
    aloneSum = table.get(entry, base + ALONE_SUM);
    first = table.get(entry, base + FIRST);
    second = table.get(entry, base + SECOND);
    return this;
  }

  public static long rowsIn(KeyTable table, int entry, int base) {
    return table.get(entry, base + ROWS);
  }

  public void addTo(KeyTable table, int entry, int base) {
    boolean isNew = table.increase(entry, base + ROWS, rows) == rows;
    table.set(entry, base + SUM, Checksum.add(sum, table.get(entry, base + SUM)));
    if (aloneSum != 0) {
      table.set(
          entry, base + ALONE_SUM, Checksum.add(aloneSum, table.get(entry, base + ALONE_SUM)));
    }
    long otherSecond = isNew ? Long.MAX_VALUE : table.get(entry, base + SECOND);
    if (first < otherSecond) {
      long otherFirst = isNew ? Long.MAX_VALUE : table.get(entry, base + FIRST);
      table.set(entry, base + FIRST, Math.min(first, otherFirst));
      table.set(
          entry,
          base + SECOND,
          Math.min(Math.max(first, otherFirst), Math.min(second, otherSecond)));
    }
  }

  public static int mostBytes(Row key) {
    return Integer.BYTES + NUMBERS * Long.BYTES + key.length();
  }

  public void write(Row key, Bytes block) {
    byte[] out = block.reserve(mostBytes(key));
    int at = block.length();
    Swar.putInt(
        out,
        at,
        (key.length() << FLAG_BITS)
            | (rows > 1 ? HAS_SEVERAL_ROWS : 0)
            | (aloneSum != 0 ? HAS_ALONE_SUM : 0));
    Swar.putWord(out, at + Integer.BYTES, sum);
    Swar.putWord(out, at + Integer.BYTES + Long.BYTES, first);
    block.setLength(at + Integer.BYTES + 2 * Long.BYTES);
    if (rows > 1) {
      block.addLong(rows);
      block.addLong(second);
    }
    if (aloneSum != 0) {
      block.addLong(aloneSum);
    }
    key.copyTo(block);
  }

  /**
   * Reads the tally at {@code at} and points {@code key} at its key. The next one is at the key's
   * end.
   */
  public void read(byte[] block, int at, Row key) {
    int header = Swar.intAt(block, at);
    int next = at + Integer.BYTES + 2 * Long.BYTES;
    ofOneRow(Swar.word(block, at + Integer.BYTES), 0, Swar.word(block, next - Long.BYTES));
    if ((header & HAS_SEVERAL_ROWS) != 0) {
      rows = Swar.word(block, next);
      second = Swar.word(block, next + Long.BYTES);
      next += 2 * Long.BYTES;
    }
    if ((header & HAS_ALONE_SUM) != 0) {
      aloneSum = Swar.word(block, next);
      next += Long.BYTES;
    }
    key.view(block, next, next + (header >>> FLAG_BITS), first);
  }
}
