package tagjoin.join.broadcast;

import java.util.List;
import tagjoin.core.job.Strategy;
import tagjoin.core.mapreduce.Resources;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.row.Origins;
import tagjoin.join.match.JoinSettings;
import tagjoin.join.match.SideFile;

/** What every task of a pass of broadcasts knows. */
public record BroadcastSettings(
    List<Table> tables, Origins origins, Resources resources, int mapTasks) {
  /** One join, and the whole of its right side. */
  public record Table(JoinStep step, long rows, List<SideFile> files) {}

  JoinSettings join(int index) {
    Table right = tables.get(index);
    // The reducer hands unmatched right rows on, and so may share a later join's keys.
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
        right.files());
  }
}
