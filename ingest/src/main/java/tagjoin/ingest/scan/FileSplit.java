package tagjoin.ingest.scan;

import org.apache.hadoop.fs.Path;
import tagjoin.data.row.Origins;
import tagjoin.ingest.source.SourceFile;
import tagjoin.runtime.task.InputItem;

/**
 * A range of one file's {@link RecordRange}. Its task reads the records that start in the range, to
 * their ends.
 *
 * @param number its place among all splits, and the first half of its rows' origins
 * @param scan an index into the job's {@link TableScan}s
 * @param end {@link Long#MAX_VALUE} for a file's last split
 */
public record FileSplit(int number, int scan, FileScan fileScan, long start, long end, long bytes)
    implements InputItem {
  public SourceFile source() {
    return fileScan.file();
  }

  public boolean isFirst() {
    return start == fileScan.range().start();
  }

  public boolean isLast() {
    return end == Long.MAX_VALUE;
  }

  /** The origin of the record after {@code lines} lines of this split. */
  public long origin(long lines) {
    return Origins.of(number, lines);
  }

  @Override
  public Path file() {
    return source().input().content();
  }

  @Override
  public long cost() {
    return isFirst() && isLast() ? InputItem.super.cost() : bytes;
  }
}
