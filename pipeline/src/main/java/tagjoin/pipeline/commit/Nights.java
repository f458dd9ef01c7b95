package tagjoin.pipeline.commit;

import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * The outputs of one table, in the order of their paths.
 *
 * @param closed the folders that this user may not list
 */
public record Nights(List<Found> nights, List<Path> closed) {
  /**
   * One output that was found.
   *
   * @param published true if an output is there, even with a damaged report, or has been moved
   *     aside; false if only the work folder of a stopped run is
   */
  public record Found(Committer output, boolean published) {}
}
