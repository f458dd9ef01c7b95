package tagjoin.validate.proof;

import java.io.IOException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.validate.checksum.Checksum;

/**
 * Encodes and decodes {@link KeyAggregate}s with their keys, for the shuffle. Most are of one row
 * with a short key, and then take only a header, the sum and the key.
 */
public final class AggregateBlock {
  // The header: flags, then a short key's length, then a single row's origin.
  private static final int IS_FULL = 1;
  private static final int HAS_CELL_SUM = 2;
  private static final int HAS_PLACED_SUM = 4;
  private static final int LENGTH_SHIFT = 3;
  private static final int ORIGIN_SHIFT = 10;
  private static final int LONGEST_SHORT_KEY = (1 << (ORIGIN_SHIFT - LENGTH_SHIFT)) - 1;

  /** Takes an aggregate and its key, both valid only during the call. */
  public interface Sink {
    void accept(Row key, KeyAggregate aggregate) throws IOException;
  }

  private final KeyAggregate aggregate = new KeyAggregate();
  private final Row key = new Row();

  public static int mostBytes(Row key) {
    return Integer.BYTES + (1 + KeyAggregate.NUMBERS) * Long.BYTES + key.length();
  }

  public static void add(Bytes block, Row key, KeyAggregate aggregate) {
    long origin = Origins.compact(aggregate.first());
    boolean full =
        aggregate.rows() != 1
            || key.length() > LONGEST_SHORT_KEY
            || origin >>> (Long.SIZE - ORIGIN_SHIFT) != 0;
    boolean hasPlaced = !aggregate.placedSumFollows();
    byte[] out = block.reserve(mostBytes(key));
    int at =
        put(
            out,
            block.length(),
            (full ? IS_FULL : (long) key.length() << LENGTH_SHIFT | origin << ORIGIN_SHIFT)
                | (hasPlaced ? HAS_PLACED_SUM : 0)
                | (aggregate.cellSum() == 0 ? 0 : HAS_CELL_SUM));
    at = put(out, at, aggregate.sum());

    at = hasPlaced ? put(out, at, aggregate.placedSum()) : at;
    block.setLength(aggregate.cellSum() == 0 ? at : put(out, at, aggregate.cellSum()));
    if (full) {
      block.addLong(aggregate.rows());
      block.addLong(aggregate.first());
      block.addLong(aggregate.second());
      block.addInt(key.length());
    }
    key.copyTo(block);
  }

  private static int put(byte[] out, int at, long number) {
    Swar.putWord(out, at, number);
    return at + Long.BYTES;
  }

  public void read(Bytes block, Sink sink) throws IOException {
    byte[] in = block.array();
    for (int at = 0; at < block.length(); at = key.end()) {
      long header = Swar.word(in, at);
      long sum = Swar.word(in, at + Long.BYTES);
      at += 2 * Long.BYTES;

      boolean hasPlaced = (header & HAS_PLACED_SUM) != 0;
      long placedSum = hasPlaced ? Swar.word(in, at) : 0;
      at += hasPlaced ? Long.BYTES : 0;
      long cellSum = (header & HAS_CELL_SUM) == 0 ? 0 : Swar.word(in, at);
      at += (header & HAS_CELL_SUM) == 0 ? 0 : Long.BYTES;
      int length = (int) (header >>> LENGTH_SHIFT) & LONGEST_SHORT_KEY;
      long rows = 1;
      long first = Origins.fromCompact(header >>> ORIGIN_SHIFT);
      long second = Long.MAX_VALUE;
      if ((header & IS_FULL) != 0) {
        rows = Swar.word(in, at);
        first = Swar.word(in, at + Long.BYTES);
        second = Swar.word(in, at + 2 * Long.BYTES);
        length = Swar.intAt(in, at + 3 * Long.BYTES);
        at += 3 * Long.BYTES + Integer.BYTES;
      }
      aggregate.of(rows, sum, hasPlaced ? placedSum : Checksum.placed(sum, first), first, second);
      sink.accept(key.view(in, at, at + length, 0), aggregate.withCells(cellSum));
    }
  }
}
