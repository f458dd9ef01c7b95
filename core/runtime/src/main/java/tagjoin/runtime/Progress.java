package tagjoin.runtime;

/** Receives the progress of a run, and can cancel it. */
public interface Progress {
  Progress SILENT = new Progress() {};

  /** Shows a line to the user. */
  default void say(String line) {}

  default void jobStarted(String name, String tasks) {}

  /** Reports the fraction of the current job that is done, from 0 to 1. */
  default void jobAdvanced(double done) {}

  default void jobEnded(boolean succeeded) {}

  /** Is polled often. Once it is true, the running job is killed and no other starts. */
  default boolean isCancelled() {
    return false;
  }
}
