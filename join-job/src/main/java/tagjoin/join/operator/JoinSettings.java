package tagjoin.join.operator;

import java.io.IOException;
import java.util.List;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Origins;
import tagjoin.formats.block.BlockFiles;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.Resources;
import tagjoin.spec.Strategy;

/**
 * What every task of one join knows.
 *
 * @param tasksPerKey how many tasks may each get some of one key's rows
 * @param partitions how many groups a bucketed join has; for a repartition, the number of reducers
 * @param rightBytes for a broadcast, the size of the right files plus the estimate of {@code
 *     KeySizeEstimator}
 * @param rightFiles the whole right table for a broadcast, and otherwise none
 */
public record JoinSettings(
    JoinStep step,
    Strategy strategy,
    Origins origins,
    Resources resources,
    int tasksPerKey,
    int reducers,
    int partitions,
    List<HotKeys.HotKey> hotKeys,
    long rightRows,
    long rightBytes,
    List<SideFile> rightFiles) {
  /**
   * Reads the right rows. All tasks read them in this order, so a row's number is the same in each.
   */
  public void readRight(boolean filtered, BlockFiles files, BlockSink blocks) throws IOException {
    for (SideFile file : rightFiles) {
      if (file.filtered() == filtered) {
        files.read(file.file(), file.bytes(), blocks);
      }
    }
  }
}
