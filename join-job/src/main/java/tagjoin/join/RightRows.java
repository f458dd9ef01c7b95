package tagjoin.join;

import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import tagjoin.join.broadcast.BroadcastSettings;
import tagjoin.join.operator.SideFile;
import tagjoin.plan.JoinStep;
import tagjoin.plan.result.StoredRows;
import tagjoin.spec.Side;

/**
 * The right side of one join.
 *
 * @param filtered the rows that {@code where} removed, if an as-of join needs them to end earlier
 *     versions
 * @param keyBytes the estimate of {@code KeySizeEstimator}
 */
record RightRows(JoinStep step, StoredRows rows, StoredRows filtered, long keyBytes) {
  FusedJoins.Size size() {
    return new FusedJoins.Size(rows.count(), rows.bytes() + filtered.bytes(), keyBytes);
  }

  BroadcastSettings.Table broadcast(Path work) {
    return new BroadcastSettings.Table(step, rows.count(), size().heldBytes(), files(work));
  }

  List<SideFile> files(Path work) {
    return Stream.concat(
            SideFile.of(Side.RIGHT, false, rows, work).stream(),
            SideFile.of(Side.RIGHT, true, filtered, work).stream())
        .toList();
  }
}
