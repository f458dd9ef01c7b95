package tagjoin.join.shuffle;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.WritableUtils;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.join.Rig;
import tagjoin.join.algorithm.JoinAlgorithms;
import tagjoin.join.operator.Emitter;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.MapSideJoin;
import tagjoin.join.operator.ReduceSideJoin;
import tagjoin.join.operator.SideFile;
import tagjoin.join.operator.TaskContext;
import tagjoin.runtime.local.SharedTables;
import tagjoin.runtime.shuffle.TaggedKey;
import tagjoin.runtime.task.RowFile;
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;

/**
 * Wires a strategy's plain classes together as its mappers and reducers do, with a list for the
 * shuffle.
 */
final class InMemoryJob {
  static final int TASKS = 3;
  private static final Configuration NO_SETTINGS = new Configuration(false);

  final Rig sinks = new Rig();
  long spilledRows;

  private final JoinSettings settings;
  private final TaskContext task;

  private record Sent(TaggedKey key, Bytes block) {}

  InMemoryJob(JoinSettings settings, Path scratch) {
    this.settings = settings;
    this.task = new TaskContext(scratch, () -> {}, (name, own) -> own);
  }

  /**
   * The rows are as {@link Rig#block} takes them. {@code filtered} are the right rows that {@code
   * where} took out.
   */
  void run(List<String> left, List<String> right, List<String> filtered) throws IOException {
    if (settings.strategy() == Strategy.BROADCAST) {
      broadcast(left, right, filtered);
    } else {
      reduce(map(left, right, filtered));
    }
  }

  private static Bytes split(List<String> rows, int task) {
    return Rig.block(rows.subList(rows.size() * task / TASKS, rows.size() * (task + 1) / TASKS));
  }

  private List<Sent> map(List<String> left, List<String> right, List<String> filtered)
      throws IOException {
    List<Sent> sent = new ArrayList<>();
    for (int mapper = 0; mapper < TASKS; mapper++) {
      Router router =
          new Router(
              settings,
              (key, block) -> {
                Bytes copy = new Bytes();
                copy.add(Arrays.copyOf(block.array(), block.length()));
                sent.add(new Sent(WritableUtils.clone(key, NO_SETTINGS), copy));
              });
      Block.rowsTo(router.rowsOf(Side.LEFT, false)).accept(split(left, mapper));
      Block.rowsTo(router.rowsOf(Side.RIGHT, false)).accept(split(right, mapper));
      Block.rowsTo(router.rowsOf(Side.RIGHT, true)).accept(split(filtered, mapper));
      router.flush();
    }
    sent.sort(Comparator.comparing(Sent::key));
    return sent;
  }

  private void reduce(List<Sent> sent) throws IOException {
    TaggedKey.ByPartition partitioner = new TaggedKey.ByPartition();
    TaggedKey.Grouping grouping = new TaggedKey.Grouping();
    for (int reducer = 0; reducer < TASKS; reducer++) {
      int own = reducer;
      List<Sent> values =
          sent.stream()
              .filter(one -> partitioner.getPartition(one.key(), one.block(), TASKS) == own)
              .toList();
      ReduceSideJoin join = JoinAlgorithms.of(settings.step()).reduceSide(settings, sinks, task);
      Map<Integer, BlockSink> byTag =
          Map.of(
              Router.LEFT_TAG,
              join.left(),
              Router.RIGHT_TAG,
              join.right(false),
              Router.FILTERED_TAG,
              join.right(true));
      for (int i = 0; i < values.size(); i++) {
        TaggedKey key = values.get(i).key();
        byTag.get(key.tag()).accept(values.get(i).block());
        if (i + 1 == values.size() || grouping.compare(key, values.get(i + 1).key()) != 0) {
          join.endGroup();
        }
      }
      spilledRows += join.spilledRows();
    }
  }

  private void broadcast(List<String> left, List<String> right, List<String> filtered)
      throws IOException {
    Map<String, Bytes> files = Map.of("right", Rig.block(right), "filtered", Rig.block(filtered));
    JoinSettings withTable =
        new JoinSettings(
            settings.step(),
            settings.strategy(),
            settings.origins(),
            settings.resources(),
            TASKS,
            1,
            1,
            List.of(),
            right.size(),
            files.get("right").length(),
            files.keySet().stream()
                .map(
                    name ->
                        new SideFile(
                            Side.RIGHT,
                            name.equals("filtered"),
                            new RowFile(
                                new org.apache.hadoop.fs.Path(name), files.get(name).length())))
                .toList());
    BitSet matched = new BitSet();
    for (int mapper = 0; mapper < TASKS; mapper++) {
      MapSideJoin join =
          JoinAlgorithms.of(settings.step())
              .mapSide(
                  withTable,
                  sinks,
                  task,
                  (file, bytes, blocks) -> blocks.accept(files.get(file.getName())),
                  new SharedTables.Table());
      join.left().accept(split(left, mapper));
      matched.or(join.finish());
    }
    Emitter emitter = new Emitter(settings.step(), sinks);
    Block.rowsTo(row -> emitter.unmatched(Side.RIGHT, row))
        .accept(
            Rig.block(
                IntStream.range(0, right.size())
                    .filter(row -> !matched.get(row))
                    .mapToObj(right::get)
                    .toList()));
  }
}
