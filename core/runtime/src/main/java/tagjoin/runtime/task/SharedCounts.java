package tagjoin.runtime.task;

import java.io.IOException;

/** Lets the tasks of a job add up a count while they run. */
@FunctionalInterface
public interface SharedCounts {
  /**
   * Tells the others this task's count so far, and returns the sum of all that have told theirs. Of
   * any tasks that call it, the last sees them all.
   */
  long addUp(long name, long own) throws IOException;
}
