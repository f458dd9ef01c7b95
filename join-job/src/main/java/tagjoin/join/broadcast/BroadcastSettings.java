package tagjoin.join.broadcast;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Origins;
import tagjoin.formats.block.BlockFiles;
import tagjoin.formats.block.BlockReader;
import tagjoin.join.algorithm.JoinAlgorithms;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.SideFile;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.Resources;
import tagjoin.runtime.local.SharedTables;
import tagjoin.spec.Strategy;

/** The settings that every task of fused broadcast joins gets. */
public record BroadcastSettings(
    List<Table> tables, Origins origins, Resources resources, int mapTasks) {
  /**
   * One join, and the whole of its right side. {@code bytes} become {@link
   * JoinSettings#rightBytes}.
   */
  public record Table(JoinStep step, long rows, long bytes, List<SideFile> files) {}

  JoinSettings join(int index) {
    Table right = tables.get(index);
    // The reducer pipelines unmatched right rows, so it may also see rows of a later join's key.
    int sharers = index == 0 ? mapTasks : mapTasks + 1;
    return new JoinSettings(
        right.step(),
        Strategy.BROADCAST,
        origins,
        resources,
        sharers,
        1,
        1,
        List.of(),
        right.rows(),
        right.bytes(),
        right.files());
  }

  /**
   * Picks the table with the most rows for the driver to load early. It leaves an {@code as_of}
   * table to the tasks, since loading one needs a task. It also leaves them a table that takes much
   * of the heap, since a task that runs out of memory is retried and the driver is not.
   */
  public SharedTables.@Nullable Early longestToLoad(Configuration conf) {
    BlockFiles files = (file, bytes, blocks) -> BlockReader.readAll(file, bytes, conf, blocks);
    return IntStream.range(0, tables.size())
        .mapToObj(this::join)
        .filter(
            join ->
                JoinAlgorithms.of(join.step()).memoryFor(join.rightRows(), join.rightBytes())
                    <= resources.sharedRowMemory())
        .sorted(Comparator.comparingLong(JoinSettings::rightRows).reversed())
        .flatMap(
            join ->
                JoinAlgorithms.of(join.step()).earlyLoader(join, files).stream()
                    .map(load -> new SharedTables.Early(join.step().number(), load)))
        .findFirst()
        .orElse(null);
  }
}
