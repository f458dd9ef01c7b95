package tagjoin.cli.command;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tagjoin.runtime.Engine;

/**
 * On Ctrl-C or a plain kill, stops the running job and holds the process until the run has tidied
 * up.
 */
final class Interruption implements AutoCloseable {
  private static final long PATIENCE_SECONDS = 30;

  private final CountDownLatch tidied = new CountDownLatch(1);
  private final Thread hook = new Thread(this::interrupt, "tagjoin interruption");
  private volatile @Nullable Engine engine;
  private volatile boolean interrupted;

  Interruption() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  void cancels(Engine running) {
    engine = running;
    if (interrupted) {
      running.cancel();
    }
  }

  private void interrupt() {
    interrupted = true;
    Engine running = engine;
    if (running != null) {
      running.cancel();
    }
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
