package tagjoin.join;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import tagjoin.core.job.Cardinality;
import tagjoin.core.job.Side;
import tagjoin.core.job.Strategy;
import tagjoin.core.mapreduce.Buckets;
import tagjoin.core.mapreduce.Engine;
import tagjoin.core.mapreduce.MapReduceJob;
import tagjoin.core.mapreduce.MapReduceJob.Reduce;
import tagjoin.core.mapreduce.Resources;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.result.StoredRows;
import tagjoin.core.row.Origins;
import tagjoin.join.broadcast.BroadcastMapper;
import tagjoin.join.broadcast.BroadcastReducer;
import tagjoin.join.match.HotKeys.HotKey;
import tagjoin.join.match.JoinSettings;
import tagjoin.join.match.SideFile;
import tagjoin.join.shuffle.AsOfReducer;
import tagjoin.join.shuffle.JoinMapper;
import tagjoin.join.shuffle.JoinReducer;
import tagjoin.join.shuffle.KeySample;

/**
 * Lays out the MapReduce job of one join.
 *
 * @param filtered the right's rows that only end earlier versions
 */
record StepJob(
    JoinStep step,
    StoredRows left,
    StoredRows right,
    StoredRows filtered,
    Origins origins,
    Engine engine,
    Path work) {
  /** A bucket's right rows should about fit in a core's cache. More buckets slow the scattering. */
  private static final long BUCKET_BYTES = 3 << 20;

  /**
   * What the shuffle adds to the rows: a little for blocks, a key and bookkeeping for single rows.
   */
  private static final double BUCKETED_SHARE = 1.03;

  private static final double REPARTITION_SHARE = 2;

  MapReduceJob by(Strategy strategy) throws IOException {
    return strategy == Strategy.BROADCAST ? broadcast() : shuffled(strategy);
  }

  private MapReduceJob broadcast() {
    List<SideFile> table = rightFiles();
    List<List<SideFile>> splits =
        engine.resources().splits(SideFile.of(Side.LEFT, false, left, work));
    return new MapReduceJob(
        name(),
        new JoinSettings(
            step,
            Strategy.BROADCAST,
            origins,
            engine.resources(),
            splits.size(),
            1,
            1,
            List.of(),
            right.count(),
            table),
        BroadcastMapper.class,
        splits,
        new Reduce(BroadcastReducer.class, 1, 0),
        table.stream().map(SideFile::file).toList());
  }

  private MapReduceJob shuffled(Strategy strategy) throws IOException {
    Resources resources = engine.resources();
    int reducers = resources.reducersFor(left.bytes() + right.bytes());
    boolean bucketed = strategy == Strategy.BUCKETED;
    long wanted =
        StrategyChoice.memoryFor(step.spec(), right.count(), right.bytes() + filtered.bytes())
            / Math.max(1, Math.min(BUCKET_BYTES, resources.rowMemory()));
    int slots = bucketed ? Buckets.count(wanted, reducers, resources.bufferMemory()) : reducers;
    double share = bucketed ? BUCKETED_SHARE : REPARTITION_SHARE;
    List<SideFile> files = new ArrayList<>(rightFiles());
    files.addAll(SideFile.of(Side.LEFT, false, left, work));
    return new MapReduceJob(
        name(),
        new JoinSettings(
            step,
            strategy,
            origins,
            resources,
            reducers,
            reducers,
            slots,
            hotKeys(reducers),
            right.count(),
            List.of()),
        JoinMapper.class,
        resources.splits(files, share),
        new Reduce(step.isAsOf() ? AsOfReducer.class : JoinReducer.class, reducers, share),
        List.of());
  }

  private List<SideFile> rightFiles() {
    return Stream.concat(
            SideFile.of(Side.RIGHT, false, right, work).stream(),
            SideFile.of(Side.RIGHT, true, filtered, work).stream())
        .toList();
  }

  /**
   * Under {@code as_of} a key stays whole, since a version that one reducer leaves unused may hold
   * at another. One-to-one, a hot key blocks the run anyway.
   */
  private List<HotKey> hotKeys(int reducers) throws IOException {
    if (reducers == 1
        || step.isAsOf()
        || step.spec().checks().cardinality() == Cardinality.ONE_TO_ONE) {
      return List.of();
    }
    KeySample sample = new KeySample(step, reducers);
    sample.add(Side.LEFT, left, work, engine.conf());
    sample.add(Side.RIGHT, right, work, engine.conf());
    return sample.hotKeys();
  }

  private String name() {
    return "join " + step.right().name();
  }
}
