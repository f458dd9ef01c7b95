package tagjoin.data.row;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;

/**
 * The layout of a block: many rows in one Hadoop record, so that Hadoop's cost per record is paid
 * rarely. Each row is a little-endian header followed by its {@link Fields}.
 *
 * <pre>
 * full header     | length: 4 bytes | origin: 8 bytes |
 * packed header   | 4 bytes, negative: the complement of (distance: 17 bits, length: 14 bits) |
 * </pre>
 *
 * <p>The distance is the row's origin minus the origin of the block's first row, which always has a
 * full header.
 */
public final class Block {
  /** A block is closed once it has this many bytes, so that it stays in the processor's cache. */
  public static final int TARGET_BYTES = 64 << 10;

  /** The size of a full header. */
  public static final int HEADER_BYTES = Integer.BYTES + Long.BYTES;

  /** How much shorter a packed header is. */
  public static final int SAVED_BY_PACKING = Long.BYTES;

  private static final int LENGTH_BITS = 14;
  private static final int DISTANCE_BITS = Integer.SIZE - 1 - LENGTH_BITS;

  private Block() {}

  public static void add(Bytes block, Row row) {
    byte[] array = block.reserve(HEADER_BYTES + row.length());
    copy(row, block, putHeader(array, block.length(), row.length(), row.origin()));
  }

  /**
   * Adds a row, with a packed header if that fits. The block must always lie at the start of its
   * array. The caller then appends {@code more} bytes to the row.
   */
  static void pack(Bytes block, Row row, int more) {
    int at = block.length();
    int length = row.length() + more;
    byte[] array = block.reserve(HEADER_BYTES + length);
    long distance = row.origin() - firstOrigin(array);
    if (at == 0 || (distance >>> DISTANCE_BITS | length >>> LENGTH_BITS) != 0) {
      at = putHeader(array, at, length, row.origin());
    } else {
      Swar.putInt(array, at, ~((int) distance << LENGTH_BITS | length));
      at += Integer.BYTES;
    }
    copy(row, block, at);
  }

  private static int putHeader(byte[] array, int at, int length, long origin) {
    Swar.putInt(array, at, length);
    Swar.putWord(array, at + Integer.BYTES, origin);
    return at + HEADER_BYTES;
  }

  private static void copy(Row row, Bytes block, int at) {
    System.arraycopy(row.bytes(), row.start(), block.array(), at, row.length());
    block.setLength(at + row.length());
  }

  private static long firstOrigin(byte[] block) {
    return Swar.word(block, Integer.BYTES);
  }

  /**
   * Points {@code row} at the row stored at {@code at}. The next one is at {@link Row#end}. A
   * packed block must start its array.
   */
  public static Row read(byte[] block, int at, Row row) {
    int header = Swar.intAt(block, at);
    boolean packed = header < 0;
    int start = at + (packed ? Integer.BYTES : HEADER_BYTES);
    return row.view(
        block,
        start,
        start + (packed ? ~header & ((1 << LENGTH_BITS) - 1) : header),
        packed
            ? firstOrigin(block) + (~header >>> LENGTH_BITS)
            : Swar.word(block, at + Integer.BYTES));
  }

  /** Hands each row of each block to {@code rows}. */
  public static BlockSink rowsTo(RowSink rows) {
    Row row = new Row();
    return block -> {
      for (int at = 0; at < block.length(); at = row.end()) {
        rows.accept(read(block.array(), at, row));
      }
    };
  }
}
