package tagjoin.runtime.task;

import java.io.IOException;
import org.apache.commons.io.function.IORunnable;

/** Tells Hadoop that a task is alive, once in every few thousand steps of a long loop. */
public final class Heartbeat {
  public static final int STEPS = 1 << 12;

  private final IORunnable beat;
  private long steps;

  /** {@code beat} is usually {@link Task#heartbeat}. */
  public Heartbeat(IORunnable beat) {
    this.beat = beat;
  }

  /** Call it for each row, or other step of the loop. */
  public void step() throws IOException {
    if (++steps % STEPS == 0) {
      beat.run();
    }
  }

  /** Call it after a step that may have been long by itself. */
  public void now() throws IOException {
    beat.run();
  }
}
