package tagjoin.runtime.task;

import java.io.IOException;

/** Lets the tasks of a job add up a count while they run. */
@FunctionalInterface
public interface SharedCounts {
  /**
   * Publishes this task's count so far, and returns the sum over all tasks that have published
   * theirs. The last task to call it sees every count.
   */
  long addUp(long name, long own) throws IOException;
}
