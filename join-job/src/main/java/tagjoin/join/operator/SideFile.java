package tagjoin.join.operator;

import java.util.List;
import org.apache.hadoop.fs.Path;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.task.InputItem;
import tagjoin.spec.Side;

/**
 * A SequenceFile of one side's rows. The side travels with the file; its name says nothing.
 *
 * @param filtered whether {@code where} has taken them out, so that they only end earlier versions
 */
public record SideFile(Side side, boolean filtered, Path file, long bytes) implements InputItem {
  public static List<SideFile> of(Side side, boolean filtered, StoredRows rows, Path work) {
    return rows.files().stream()
        .map(file -> new SideFile(side, filtered, file.in(work), file.bytes()))
        .toList();
  }
}
