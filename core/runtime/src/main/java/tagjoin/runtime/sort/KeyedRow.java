package tagjoin.runtime.sort;

import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.key.PointReader;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.value.SortKey;
import tagjoin.runtime.shuffle.BucketWriter;

/**
 * A movable view of a row as a mapper sends it to {@link SortedSides}. Its key and points travel
 * with it, so that the reducer need not read them again.
 *
 * <pre>
 * | row | key, unless it lies in the row | a sort key for each point | the key's offset | its length |
 * </pre>
 */
public final class KeyedRow {
  // Two offsets that are none: for a key that follows its row, and for a row that lacks its key or
  // a point.
  private static final int AFTER_ROW = -1;
  private static final int NO_KEY = -2;
  private static final int TRAILER_BYTES = 2 * Integer.BYTES;

  final Row row = new Row();
  final Row key = new Row();
  final SortKey first = new SortKey();
  final SortKey second = new SortKey();
  private final int points;

  KeyedRow(int points) {
    this.points = points;
  }

  /**
   * Returns a sink that sends each row to the bucket of its key, among {@code count} from {@code
   * first} on.
   */
  public static RowSink sender(PointReader reader, BucketWriter buckets, int first, int count) {
    int points = reader.points();
    return row -> {
      boolean hasKey = reader.read(row);
      Row key = reader.key();
      int offset =
          !hasKey ? NO_KEY : key.bytes() == row.bytes() ? key.start() - row.start() : AFTER_ROW;
      int length =
          row.length()
              + (offset == AFTER_ROW ? key.length() : 0)
              + points * SortKey.BYTES
              + TRAILER_BYTES;
      int bucket = first + ByteHash.bucket(reader.bucketHash(row, hasKey), count);
      Bytes block = buckets.blockFor(bucket, Block.HEADER_BYTES + length);
      block.addInt(length);
      block.addLong(row.origin());
      row.copyTo(block);
      if (offset == AFTER_ROW) {
        key.copyTo(block);
      }
      for (int point = 0; point < points; point++) {
        (point == 0 ? reader.first() : reader.second()).addTo(block);
      }
      block.addInt(offset);
      block.addInt(key.length());
    };
  }

  /** Moves to what a {@link #sender} sent, and returns whether the row has a key. */
  boolean view(Row sent) {
    byte[] bytes = sent.bytes();
    int offset = Swar.intAt(bytes, sent.end() - TRAILER_BYTES);
    int keyLength = Swar.intAt(bytes, sent.end() - Integer.BYTES);
    int end = sent.end() - TRAILER_BYTES - points * SortKey.BYTES;
    for (int point = 0; point < points; point++) {
      (point == 0 ? first : second).read(bytes, end + point * SortKey.BYTES);
    }
    row.view(bytes, sent.start(), offset == AFTER_ROW ? end - keyLength : end, sent.origin());
    if (offset != NO_KEY) {
      int start = offset == AFTER_ROW ? row.end() : row.start() + offset;
      key.view(bytes, start, start + keyLength, sent.origin());
    }
    return offset != NO_KEY;
  }
}
