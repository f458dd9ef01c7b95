package tagjoin.runtime.task;

import org.apache.hadoop.fs.Path;

/** A piece of input that one map task handles whole. Items travel to tasks as JSON. */
public interface InputItem {
  Path file();

  /** Where in the file the item starts, so that its task can run near it. */
  default long start() {
    return 0;
  }

  long bytes();

  /**
   * Estimates the item's work in bytes. The minimum stands for opening a file, and limits the files
   * of one task.
   */
  default long cost() {
    return Math.max(bytes(), 16 << 10);
  }
}
