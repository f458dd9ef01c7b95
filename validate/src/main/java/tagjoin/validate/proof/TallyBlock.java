package tagjoin.validate.proof;

import java.io.IOException;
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
  private static final int HAS_PLACED_SUM = 4;
  private static final int HAS_CELL_SUM = 8;
  private static final int LENGTH_SHIFT = 4;
  private static final int DISTANCE_SHIFT = 11;
  private static final int LONGEST_SHORT_KEY = (1 << (DISTANCE_SHIFT - LENGTH_SHIFT)) - 1;

  /** Takes a tally and its key, both valid only during the call. */
  public interface Sink {
    void accept(Row key, Tally tally) throws IOException;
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
        tally.rows() != 1
            || key.length() > LONGEST_SHORT_KEY
            || distance >>> (Integer.SIZE - DISTANCE_SHIFT) != 0;
    int header =
        full ? IS_FULL : (key.length() << LENGTH_SHIFT) | ((int) distance << DISTANCE_SHIFT);
    // Where the result takes the whole of a single row, its placed hash follows from the rest.
    boolean hasPlaced = tally.placedSum() != Checksum.placed(tally.sum(), tally.first());
    block.addInt(
        header
            | (tally.aloneSum() == 0 ? 0 : HAS_ALONE_SUM)
            | (hasPlaced ? HAS_PLACED_SUM : 0)
            | (tally.cellSum() == 0 ? 0 : HAS_CELL_SUM));
    block.addLong(tally.sum());
    if (tally.aloneSum() != 0) {
      block.addLong(tally.aloneSum());
    }
    if (hasPlaced) {
      block.addLong(tally.placedSum());
    }
    if (tally.cellSum() != 0) {
      block.addLong(tally.cellSum());
    }
    if (full) {
      block.addLong(tally.rows());
      block.addLong(tally.first());
      block.addLong(tally.second());
      block.addInt(key.length());
    }
    key.copyTo(block);
  }

  public void read(Bytes block, Sink sink) throws IOException {
    byte[] in = block.array();
    long base = Swar.word(in, 0);
    for (int at = Long.BYTES; at < block.length(); at = key.end()) {
      int header = Swar.intAt(in, at);
      long sum = Swar.word(in, at + Integer.BYTES);
      at += Integer.BYTES + Long.BYTES;
      long aloneSum = (header & HAS_ALONE_SUM) == 0 ? 0 : Swar.word(in, at);
      at += (header & HAS_ALONE_SUM) == 0 ? 0 : Long.BYTES;
      boolean hasPlaced = (header & HAS_PLACED_SUM) != 0;
      long placedSum = hasPlaced ? Swar.word(in, at) : 0;
      at += hasPlaced ? Long.BYTES : 0;
      long cellSum = (header & HAS_CELL_SUM) == 0 ? 0 : Swar.word(in, at);
      at += (header & HAS_CELL_SUM) == 0 ? 0 : Long.BYTES;
      int length = (header >>> LENGTH_SHIFT) & LONGEST_SHORT_KEY;
      long rows = 1;
      long first = base + (header >>> DISTANCE_SHIFT);
      long second = Long.MAX_VALUE;
      if ((header & IS_FULL) != 0) {
        rows = Swar.word(in, at);
        first = Swar.word(in, at + Long.BYTES);
        second = Swar.word(in, at + 2 * Long.BYTES);
        length = Swar.intAt(in, at + 3 * Long.BYTES);
        at += 3 * Long.BYTES + Integer.BYTES;
      }
      tally.of(
          rows, sum, aloneSum, hasPlaced ? placedSum : Checksum.placed(sum, first), first, second);
      sink.accept(key.view(in, at, at + length, 0), tally.withCells(cellSum));
    }
  }
}
