package tagjoin.api;

/** Hears how a run goes, on the thread that called {@link Tagjoin#run}. Override what you need. */
public interface ProgressListener {
  /** A line for the person who waits, such as "ingest: up to date". */
  default void say(String line) {}

  /** A MapReduce job starts. {@code tasks} is as in "4 map tasks, 2 reducers". */
  default void jobStarted(String name, String tasks) {}

  /** {@code done} runs from 0 to 1. */
  default void jobAdvanced(double done) {}

  /** The job that last started has ended. */
  default void jobEnded(boolean succeeded) {}

  /**
   * Asked several times a second. Once it is true, the run stops with the code {@code interrupted}.
   */
  default boolean isCancelled() {
    return false;
  }
}
