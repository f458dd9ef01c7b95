package tagjoin.runtime.sort;

import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.value.PointReader;
import tagjoin.data.value.SortKey;
import tagjoin.runtime.shuffle.BucketWriter;

/**
 * A movable view of a row as a mapper sends it to {@link SortedSides}. Its key and points travel
 * with it, so that the reducer need not read them again.
 *
 * <pre>
 * | row | key | a sort key for each point | the key's length |
 * </pre>
 */
public final class KeyedRow {
  /**
   * In place of the length, for a row that lacks its key or a point. Only the row stands before it.
   */
  private static final int NO_KEY = -1;

  final Row row = new Row();
  final Row key = new Row();
  final SortKey first = new SortKey();
  final SortKey second = new SortKey();
  private final int points;

  KeyedRow(int points) {
    this.points = points;
  }

  /**
   * Returns a sink that sends each row to the bucket of its key. A row without a key may go to any.
   */
  public static RowSink sender(PointReader reader, BucketWriter buckets) {
    int points = reader.points();
    return row -> {
      boolean hasKey = reader.read(row);
      Row key = reader.key();
      int length =
          row.length() + (hasKey ? key.length() + points * SortKey.BYTES : 0) + Integer.BYTES;
      int bucket =
          ByteHash.bucket(hasKey ? key.hash() : ByteHash.of(row.origin(), 0), buckets.count());
      Bytes block = buckets.blockFor(bucket, Block.HEADER_BYTES + length);
      block.addInt(length);
      block.addLong(row.origin());
      row.copyTo(block);
      if (hasKey) {
        key.copyTo(block);
        for (int point = 0; point < points; point++) {
          (point == 0 ? reader.first() : reader.second()).addTo(block);
        }
      }
      block.addInt(hasKey ? key.length() : NO_KEY);
    };
  }

  /** Moves to what a {@link #sender} sent, and returns whether the row has a key. */
  boolean view(Row sent) {
    byte[] bytes = sent.bytes();
    int end = sent.end() - Integer.BYTES;
    int keyLength = Swar.intAt(bytes, end);
    if (keyLength != NO_KEY) {
      end -= points * SortKey.BYTES;
      for (int point = 0; point < points; point++) {
        (point == 0 ? first : second).read(bytes, end + point * SortKey.BYTES);
      }
      key.view(bytes, end - keyLength, end, sent.origin());
      end -= keyLength;
    }
    row.view(bytes, sent.start(), end, sent.origin());
    return keyLength != NO_KEY;
  }
}
