package tagjoin.common.message;

import java.io.InterruptedIOException;

/** Thrown inside a task to end it when its job has been killed. */
public final class JobKilled extends InterruptedIOException {
  private static final long serialVersionUID = 1;

  public JobKilled() {
    super("The job was killed");
  }
}
