package tagjoin.validate.proof;

import tagjoin.core.row.Bytes;
import tagjoin.core.row.Row;
import tagjoin.core.row.Swar;

/**
 * {@link Tally Tallies} as the shuffle carries them. Most are of one row with a short key, from
 * near the block's first origin, and then take only a header, the sum and the key.
 */
public final class TallyBlock {
  // The header: flags, then the key's length, then how far the origin is past the block's first.
  private static final int IS_FULL = 1;
  private static final int HAS_ALONE_SUM = 2;
  private static final int LENGTH_SHIFT = 2;
  private static final int DISTANCE_SHIFT = 9;
  private static final int LONGEST_SHORT_KEY = (1 << (DISTANCE_SHIFT - LENGTH_SHIFT)) - 1;

  /** Takes a tally and its key, both valid only during the call. */
  public interface Sink {
    void accept(Row key, Tally tally);
  }

  private final Tally tally = new Tally();
  private final Row key = new Row();

  public static int mostBytes(Row key) {
    return 2 * Integer.BYTES + (1 + Tally.NUMBERS) * Long.BYTES + key.length();
  }

  public static void add(Bytes block, Row key, Tally tally) {
    if (block.length() == 0) {
      block.addLong(tally.first());
    }
    long distance = tally.first() - Swar.word(block.array(), 0);
    boolean full =
        tally.rows() > 1
            || key.length() > LONGEST_SHORT_KEY
            || distance >>> (Integer.SIZE - DISTANCE_SHIFT) != 0;
    int header =
        full ? IS_FULL : (key.length() << LENGTH_SHIFT) | ((int) distance << DISTANCE_SHIFT);
    block.addInt(tally.aloneSum() == 0 ? header : header | HAS_ALONE_SUM);
    block.addLong(tally.sum());
    if (tally.aloneSum() != 0) {
      block.addLong(tally.aloneSum());
    }
    if (full) {
      block.addLong(tally.rows());
      block.addLong(tally.first());
      block.addLong(tally.second());
      block.addInt(key.length());
    }
    key.copyTo(block);
  }

  public void read(Bytes block, Sink sink) {
    byte[] in = block.array();
    long base = Swar.word(in, 0);
    for (int at = Long.BYTES; at < block.length(); at = key.end()) {
      int header = Swar.intAt(in, at);
      long sum = Swar.word(in, at + Integer.BYTES);
      at += Integer.BYTES + Long.BYTES;
      long aloneSum = (header & HAS_ALONE_SUM) == 0 ? 0 : Swar.word(in, at);
      at += (header & HAS_ALONE_SUM) == 0 ? 0 : Long.BYTES;
      int length = (header >>> LENGTH_SHIFT) & LONGEST_SHORT_KEY;
      if ((header & IS_FULL) == 0) {
        tally.ofOneRow(sum, aloneSum, base + (header >>> DISTANCE_SHIFT));
      } else {
        tally.of(
            Swar.word(in, at),
            sum,
            aloneSum,
            Swar.word(in, at + Long.BYTES),
            Swar.word(in, at + 2 * Long.BYTES));
        length = Swar.intAt(in, at + 3 * Long.BYTES);
        at += 3 * Long.BYTES + Integer.BYTES;
      }
      sink.accept(key.view(in, at, at + length, 0), tally);
    }
  }
}
