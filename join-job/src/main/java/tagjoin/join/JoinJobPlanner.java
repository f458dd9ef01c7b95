package tagjoin.join;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import tagjoin.data.row.Origins;
import tagjoin.join.algorithm.JoinAlgorithms;
import tagjoin.join.broadcast.BroadcastMapper;
import tagjoin.join.broadcast.BroadcastReducer;
import tagjoin.join.broadcast.BroadcastSettings;
import tagjoin.join.broadcast.Slice;
import tagjoin.join.operator.HotKeys.HotKey;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.SideFile;
import tagjoin.join.shuffle.JoinMapper;
import tagjoin.join.shuffle.JoinReducer;
import tagjoin.join.shuffle.KeySample;
import tagjoin.plan.JoinStep;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.MapReduceJob;
import tagjoin.runtime.MapReduceJob.Reduce;
import tagjoin.runtime.Resources;
import tagjoin.runtime.Splits;
import tagjoin.runtime.shuffle.BucketWriter;
import tagjoin.runtime.task.RowFile;
import tagjoin.spec.Cardinality;
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;

/**
 * Builds the MapReduce job for one {@link FusedJoins}: its splits, reducers, buckets and hot keys.
 */
record JoinJobPlanner(
    StoredRows left,
    List<RightRows> rights,
    Origins origins,
    Resources resources,
    Configuration conf,
    Path work) {
  /** A bucket's right rows should about fit in a core's cache. More buckets slow the scattering. */
  private static final long BUCKET_BYTES = 3 << 20;

  /**
   * Shuffled bytes per input byte. Blocks add little, while single rows each add a key and a
   * header.
   */
  private static final double BUCKETED_RATIO = 1.03;

  private static final double REPARTITION_RATIO = 2;

  MapReduceJob by(Strategy strategy) throws IOException {
    return strategy == Strategy.BROADCAST ? broadcast() : shuffled(strategy, rights.get(0));
  }

  private MapReduceJob broadcast() {
    List<BroadcastSettings.Table> tables =
        rights.stream().map(right -> right.broadcast(work)).toList();
    List<Slice> slices =
        Slice.of(
            RowFile.of(left.files(), left.inPlace(), work), resources.bytesPerTask(left.bytes()));
    List<List<Slice>> splits = Splits.inOrder(slices, 0, resources);
    BroadcastSettings settings = new BroadcastSettings(tables, origins, resources, splits.size());
    return new MapReduceJob(
        name(),
        settings,
        BroadcastMapper.class,
        splits,
        new Reduce(BroadcastReducer.class, 1, 0),
        tables.stream().flatMap(table -> table.files().stream()).map(SideFile::file).toList());
  }

  private MapReduceJob shuffled(Strategy strategy, RightRows right) throws IOException {
    JoinStep step = right.step();

    long shuffled = left.unpackedBytes() + right.rows().unpackedBytes();
    int reducers = resources.reducersFor(shuffled);
    boolean bucketed = strategy == Strategy.BUCKETED;
    long wanted =
        JoinAlgorithms.of(step).memoryFor(right.size().rows(), right.size().bytes())
            / Math.max(1, Math.min(BUCKET_BYTES, resources.rowMemory()));
    int partitions =
        bucketed ? BucketWriter.count(wanted, reducers, resources.bufferMemory()) : reducers;
    double shuffleRatio =
        (bucketed ? BUCKETED_RATIO : REPARTITION_RATIO)
            * Math.max(left.growthUnpacked(), right.rows().growthUnpacked());
    List<SideFile> files = new ArrayList<>(right.files(work));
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
            partitions,
            hotKeys(right, reducers),
            right.rows().count(),
            0,
            List.of()),
        JoinMapper.class,
        Splits.inOrder(files, shuffleRatio, resources),
        new Reduce(JoinReducer.class, reducers, shuffleRatio, bucketed),
        List.of());
  }

  /**
   * Samples the keys to spread over reducers. There are none under {@code as_of}, since a version
   * that one reducer leaves unused may match at another. There are none in a one-to-one join
   * either, where a hot key blocks the run anyway.
   */
  private List<HotKey> hotKeys(RightRows right, int reducers) throws IOException {
    JoinStep step = right.step();
    if (reducers == 1
        || !step.kind().matchesByKeysAlone()
        || step.spec().checks().cardinality() == Cardinality.ONE_TO_ONE) {
      return List.of();
    }
    KeySample sample = new KeySample(step, reducers);
    sample.add(Side.LEFT, step.input(Side.LEFT).key(), left, work, conf);
    sample.add(Side.RIGHT, step.input(Side.RIGHT).key(), right.rows(), work, conf);
    return sample.hotKeys();
  }

  private String name() {
    return "join " + JoinStep.tablesOf(rights.stream().map(RightRows::step).toList());
  }
}
