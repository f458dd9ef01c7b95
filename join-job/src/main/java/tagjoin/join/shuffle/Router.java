package tagjoin.join.shuffle;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyReader;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.join.operator.HotKeys;
import tagjoin.join.operator.JoinSettings;
import tagjoin.runtime.shuffle.BucketWriter;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.shuffle.TaggedKey;
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;

/** Decides which reducers get each row, and sends it there under its side's tag. */
final class Router {
  static final int RIGHT_TAG = 0;
  static final int FILTERED_TAG = 1;
  static final int LEFT_TAG = 2;
  private static final Row NO_KEY = new Row();

  private final JoinSettings settings;
  private final Shuffle shuffle;
  private final HotKeys hotKeys;
  private final @Nullable BucketWriter buckets;
  private final TaggedKey tagged = new TaggedKey();
  private final Bytes oneRow = new Bytes();
  private int nextForNoKey;

  Router(JoinSettings settings, Shuffle shuffle) {
    this.settings = settings;
    this.shuffle = shuffle;
    this.hotKeys = new HotKeys(settings.hotKeys());
    this.buckets =
        settings.strategy() == Strategy.BUCKETED
            ? new BucketWriter(shuffle, settings.partitions(), settings.resources().bufferMemory())
            : null;
  }

  /** Routes rows of one side, until the next call. */
  RowSink rowsOf(Side side, boolean filtered) throws IOException {
    KeyReader keys = settings.step().input(side).keyReader();
    int tag = side == Side.LEFT ? LEFT_TAG : filtered ? FILTERED_TAG : RIGHT_TAG;
    if (buckets != null) {
      buckets.useTag(tag);
    }
    return row -> {
      if (keys.read(row) == KeyReader.Status.PRESENT) {
        route(side, tag, keys.key(), row);
      } else {
        // A row without a key matches nothing, so any reducer will do. Round-robin avoids skew.
        nextForNoKey = (nextForNoKey + 1) % settings.reducers();
        send(nextForNoKey, tag, NO_KEY, row);
      }
    };
  }

  void flush() throws IOException {
    if (buckets != null) {
      buckets.flush();
    }
  }

  private void route(Side side, int tag, Row key, Row row) throws IOException {
    long hash = key.hash();
    int home = ByteHash.bucket(hash, settings.partitions());
    int hot = hotKeys.find(key, hash);
    // Neighbouring partitions belong to different reducers.
    if (hot == KeyTable.ABSENT) {
      send(home, tag, key, row);
    } else if (hotKeys.spreadSide(hot) == side) {
      int shard = hotKeys.nextShard(hot, settings.reducers());
      send((home + shard) % settings.partitions(), tag, key, row);
    } else {
      for (int shard = 0; shard < settings.reducers(); shard++) {
        send((home + shard) % settings.partitions(), tag, key, row);
      }
    }
  }

  private void send(int partition, int tag, Row key, Row row) throws IOException {
    if (buckets != null) {
      buckets.add(partition, row);
    } else {
      oneRow.clear();
      Block.add(oneRow, row);
      shuffle.send(tagged.set(partition, key, tag), oneRow);
    }
  }
}
