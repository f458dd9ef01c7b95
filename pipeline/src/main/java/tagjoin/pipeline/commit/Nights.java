package tagjoin.pipeline.commit;

import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * The outputs of one table, in the order of their paths.
 *
 * @param closed the folders that this user may not list
 */
public record Nights(List<Night> nights, List<Path> closed) {
  /**
   * One output.
   *
   * @param published false if a run has only stopped there. It is true even if the report is
   *     damaged
   */
  public record Night(Committer output, boolean published) {}
}
