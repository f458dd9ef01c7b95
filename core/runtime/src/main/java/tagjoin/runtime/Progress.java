package tagjoin.runtime;

/** Hears how a run goes. */
public interface Progress {
  Progress SILENT = new Progress() {};

  /** A line for the person who waits. */
  default void say(String line) {}

  default void jobStarted(String name, String tasks) {}

  /** {@code done} runs from 0 to 1. */
  default void jobAdvanced(double done) {}

  default void jobEnded(boolean succeeded) {}

  /** Asked often. Once it is true, the running job is killed and no other starts. */
  default boolean isCancelled() {
    return false;
  }
}
