package tagjoin.core.row;

/**
 * Many rows in one record, which spares Hadoop's cost for each record. A row is its length (4
 * bytes), its origin (8 bytes), both little-endian, and its {@link Fields}.
 */
public final class Block {
  /** A block is closed once it has this many bytes, so that it stays in the processor's cache. */
  public static final int TARGET_BYTES = 64 << 10;

  public static final int HEADER_BYTES = Integer.BYTES + Long.BYTES;

  private Block() {}

  public static void add(Bytes block, Row row) {
    int at = block.length();
    int length = row.length();
    byte[] array = block.reserve(HEADER_BYTES + length);
    Swar.putInt(array, at, length);
    Swar.putWord(array, at + Integer.BYTES, row.origin());
    System.arraycopy(row.bytes(), row.start(), array, at + HEADER_BYTES, length);
    block.setLength(at + HEADER_BYTES + length);
  }

  /** Adds two rows as one, with the first one's origin. */
  public static void add(Bytes block, Row first, Row second) {
    int at = block.length();
    add(block, first);
    second.copyTo(block);
    Swar.putInt(block.array(), at, first.length() + second.length());
  }

  /** Points {@code row} at the row stored at {@code at}. The next one is at {@link Row#end}. */
  public static Row read(byte[] block, int at, Row row) {
    int start = at + HEADER_BYTES;
    return row.view(
        block, start, start + Swar.intAt(block, at), Swar.word(block, at + Integer.BYTES));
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
