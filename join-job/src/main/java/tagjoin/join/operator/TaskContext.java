package tagjoin.join.operator;

import java.nio.file.Path;
import org.apache.commons.io.function.IORunnable;
import tagjoin.data.bytes.ByteHash;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.task.SharedCounts;
import tagjoin.runtime.task.Task;

/**
 * What the join's classes need of the task that they run in, besides their {@link JoinSinks}.
 *
 * @param scratch a folder for rows that wait
 * @param heartbeat says that the task is alive, and throws if it is to end
 */
public record TaskContext(Path scratch, IORunnable heartbeat, SharedCounts counts) {

  public static TaskContext of(Task task, JoinStep step) {
    return new TaskContext(
        task.scratch(),
        task::heartbeat,
        (name, own) -> task.sharedCounts().addUp(ByteHash.of(name, step.number()), own));
  }
}
