package tagjoin.join.operator;

import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Row;
import tagjoin.spec.Side;

/**
 * The keys that would overload one reducer. One side's rows with such a key are spread over all
 * reducers, and the other side's are copied to each.
 */
public final class HotKeys {
  // The fields of a key's entry.
  private static final int SPREAD_SIDE = 0;
  private static final int ROWS_SENT = 1;

  /** A hot key's bytes in Base64, and the side on which the sample saw it often. */
  public record HotKey(String key, Side spread) {
    public static HotKey of(Row key, Side spread) {
      return new HotKey(
          Base64.getEncoder()
              .encodeToString(Arrays.copyOfRange(key.bytes(), key.start(), key.end())),
          spread);
    }
  }

  private final KeyTable keys = new KeyTable(2);

  public HotKeys(List<HotKey> hotKeys) {
    for (HotKey hot : hotKeys) {
      Bytes bytes = new Bytes();
      bytes.add(Base64.getDecoder().decode(hot.key()));
      Row key = new Row().view(bytes, 0);
      keys.set(keys.add(key, key.hash()), SPREAD_SIDE, hot.spread() == Side.LEFT ? 1 : 0);
    }
  }

  /** The key's entry, or {@link KeyTable#ABSENT} if it is not hot. */
  public int find(Row key, long hash) {
    return keys.size() == 0 ? KeyTable.ABSENT : keys.find(key, hash);
  }

  public Side spreadSide(int entry) {
    return keys.get(entry, SPREAD_SIDE) == 1 ? Side.LEFT : Side.RIGHT;
  }

  /** Returns the next shard in round-robin order, for a row of the spread side. */
  public int nextShard(int entry, int shards) {
    return (int) (keys.increase(entry, ROWS_SENT, 1) % shards);
  }

  /**
   * Whether this side's rows with the key are spread. A key is spread only after rows with it were
   * seen on that side. So a copy of the other side's row has a partner at some reducer, and calling
   * it unmatched at this one would invent a row.
   */
  public boolean isSpread(Side side, Row key) {
    int entry = keys.size() == 0 ? KeyTable.ABSENT : keys.find(key, key.hash());
    return entry != KeyTable.ABSENT && spreadSide(entry) == side;
  }
}
