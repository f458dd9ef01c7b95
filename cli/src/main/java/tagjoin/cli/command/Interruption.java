package tagjoin.cli.command;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * On Ctrl-C or a plain kill, stops the running job and holds the process until the run has tidied
 * up.
 */
final class Interruption implements AutoCloseable {
  private static final long PATIENCE_SECONDS = 30;

  private final CountDownLatch tidied = new CountDownLatch(1);
  private final Thread hook = new Thread(this::interrupt, "tagjoin interruption");

  private volatile boolean interrupted;

  Interruption() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  boolean hasCome() {
    return interrupted;
  }

  private void interrupt() {
    interrupted = true;
    try {
      boolean unused = tidied.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    tidied.countDown();
  }
}
