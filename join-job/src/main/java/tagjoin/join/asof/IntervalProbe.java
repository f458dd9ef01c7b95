package tagjoin.join.asof;

import java.io.IOException;
import java.util.BitSet;
import java.util.function.UnaryOperator;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.join.operator.Emitter;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.JoinSinks;
import tagjoin.join.operator.MapSideJoin;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.plan.asof.IntervalReader;
import tagjoin.spec.Side;

/** Looks up each left row in an {@link IntervalTable}, and records which right rows matched. */
final class IntervalProbe implements MapSideJoin {
  private final KeyReader keys;
  private final IntervalReader times;
  private final IntervalMatches matches;
  private final IntervalTable.Search search;
  private final UnaryOperator<Row> toPartner;
  private BitSet matched = new BitSet();
  private Row left = new Row();
  private long leftRows;

  /**
   * Creates a probe. {@code toPartner} applies {@link JoinStep#rightToKeep}, unless the table
   * already has.
   */
  public IntervalProbe(
      JoinSettings settings,
      AsOfPlan plan,
      IntervalTable right,
      UnaryOperator<Row> toPartner,
      JoinSinks sinks) {
    this.toPartner = toPartner;
    this.keys = settings.step().left().keyReader();
    this.times = plan.reader(Side.LEFT);
    this.matches = new IntervalMatches(settings, plan, new Emitter(settings.step(), sinks));
    this.search = right.new Search(this::addMatch);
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
          matches.end(keys.key(), row);
        });
  }

  private void addMatch(int number, SortKey start, SortKey end, Row right) throws IOException {
    matched.set(number);
    matches.add(keys.key(), left, start, end, toPartner.apply(right));
  }

  @Override
  public long leftRows() {
    return leftRows;
  }

  @Override
  public BitSet finish() {
    BitSet all = matched;
    matched = new BitSet();
    return all;
  }
}
