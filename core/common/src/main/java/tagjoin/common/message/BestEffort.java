package tagjoin.common.message;

import java.io.IOException;

/**
 * A clean-up step that runs after a failure. If it fails too, as on a full disk, its exception is
 * suppressed so that the user sees the first failure.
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
