package tagjoin.join.match;

import java.io.IOException;
import java.nio.file.Path;
import tagjoin.core.mapreduce.SharedCounts;
import tagjoin.core.mapreduce.Task;

/**
 * What the join's classes need of the task that they run in, besides their {@link JoinSinks}.
 *
 * @param scratch a folder for rows that wait
 */
public record Surroundings(Path scratch, Heartbeat heartbeat, SharedCounts counts) {
  /** Says that the task is alive, and throws if it is to end. */
  public interface Heartbeat {
    void beat() throws IOException;
  }

  public static Surroundings of(Task task) {
    return new Surroundings(task.scratch(), task::heartbeat, task.sharedCounts());
  }
}
