package tagjoin.join.match;

import java.util.List;
import org.apache.hadoop.fs.Path;
import tagjoin.core.job.Side;
import tagjoin.core.mapreduce.Item;
import tagjoin.core.result.StoredRows;

/** A SequenceFile of one side's rows. The side travels with the file; its name says nothing. */
public record SideFile(Side side, Path file, long bytes) implements Item {
  public static List<SideFile> of(Side side, StoredRows rows, Path work) {
    return rows.files().stream()
        .map(file -> new SideFile(side, file.in(work), file.bytes()))
        .toList();
  }
}
