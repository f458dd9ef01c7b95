package tagjoin.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/**
 * Folders under {@code target} that last as long as the test run, and waiting for things to happen.
 */
public final class Sandbox {
  private Sandbox() {}

  public static Path folder(String name) throws IOException {
    return Files.createTempDirectory(
        Files.createDirectories(Path.of("target", "sandbox").toAbsolutePath()), name);
  }

  public static void await(Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(6);
    // Asking Oozie or YARN takes time of the processor, so a long wait asks ever less often.
    for (long pause = 20; !condition.call(); pause = Math.min(500, pause + 10)) {
      assertThat(System.nanoTime() - deadline).as("gave up waiting").isNegative();
      Thread.sleep(pause);
    }
  }
}
