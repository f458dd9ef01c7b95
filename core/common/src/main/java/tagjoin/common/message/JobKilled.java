package tagjoin.common.message;

import java.io.InterruptedIOException;

/** Ends a task whose job was killed. */
public final class JobKilled extends InterruptedIOException {
  private static final long serialVersionUID = 1;

  public JobKilled() {
    super("The job was killed");
  }
}
