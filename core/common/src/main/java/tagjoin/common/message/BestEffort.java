package tagjoin.common.message;

import java.io.IOException;

/**
 * A step after a failure. If it fails too, as on a full disk, the first failure is still the one to
 * tell.
 */
@FunctionalInterface
public interface BestEffort {
  void run() throws IOException;

  static void after(Throwable failure, BestEffort step) {
    try {
      step.run();
    } catch (IOException | RuntimeException second) {
      failure.addSuppressed(second);
    }
  }
}
