package tagjoin.join.operator;

import java.util.List;
import org.apache.hadoop.fs.Path;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.task.RowFile;
import tagjoin.runtime.task.RowFileItem;
import tagjoin.spec.Side;

/**
 * Some of one side's rows. The side travels with the file; its name says nothing.
 *
 * @param filtered whether {@code where} has taken them out, so that they only end earlier versions
 */
public record SideFile(Side side, boolean filtered, RowFile rows) implements RowFileItem {
  public static List<SideFile> of(Side side, boolean filtered, StoredRows rows, Path work) {
    return RowFile.of(rows.files(), rows.inPlace(), work).stream()
        .map(file -> new SideFile(side, filtered, file))
        .toList();
  }
}
