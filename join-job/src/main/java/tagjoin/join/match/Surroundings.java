package tagjoin.join.match;

import java.io.IOException;
import java.nio.file.Path;
import tagjoin.core.mapreduce.SharedCounts;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.row.ByteHash;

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

  public static Surroundings of(Task task, JoinStep step) {
    return new Surroundings(
        task.scratch(),
        task::heartbeat,
        (name, own) -> task.sharedCounts().addUp(ByteHash.of(name, step.number()), own));
  }
}
