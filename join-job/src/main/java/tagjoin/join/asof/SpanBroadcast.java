package tagjoin.join.asof;

import java.io.IOException;
import java.util.BitSet;
import tagjoin.core.key.KeyReader;
import tagjoin.core.plan.SpanReader;
import tagjoin.core.row.Block;
import tagjoin.core.row.BlockSink;
import tagjoin.core.row.Row;
import tagjoin.core.type.Point;
import tagjoin.join.match.Emitter;
import tagjoin.join.match.JoinSettings;
import tagjoin.join.match.JoinSinks;
import tagjoin.join.match.MapSideJoin;

/** The broadcast of an as-of join. */
public final class SpanBroadcast implements MapSideJoin {
  private final KeyReader keys;
  private final SpanReader times;
  private final Holders holders;
  private final SpanTable.Search search;
  private final BitSet met = new BitSet();
  private Row left = new Row();
  private long leftRows;

  public SpanBroadcast(JoinSettings settings, SpanTable right, JoinSinks sinks) {
    this.keys = settings.step().left().keyReader();
    this.times = settings.step().left().spanReader();
    this.holders = new Holders(settings, new Emitter(settings.step(), sinks));
    this.search = right.new Search(this::holds);
  }

  @Override
  public BlockSink left() {
    return Block.rowsTo(
        row -> {
          left = row;
          leftRows++;
          if (keys.read(row) == KeyReader.Status.PRESENT && times.read(row)) {
            search.find(keys.key(), times.start());
          }
          holders.end(keys.key(), row);
        });
  }

  private void holds(int number, Point start, Point end, Row share) throws IOException {
    met.set(number);
    holders.add(keys.key(), left, start, end, share);
  }

  @Override
  public long leftRows() {
    return leftRows;
  }

  @Override
  public BitSet finish() {
    return met;
  }
}
