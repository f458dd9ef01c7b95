package tagjoin.join.broadcast;

import java.util.List;
import tagjoin.data.row.Origins;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.SideFile;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.Resources;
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
}
