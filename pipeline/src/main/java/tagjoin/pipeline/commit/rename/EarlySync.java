package tagjoin.pipeline.commit.rename;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.storage.DurableWrites;

/**
 * Forces the parts to disk on a thread of its own while validation reads them. The commit forces
 * them again, but then has next to nothing to wait for.
 */
final class EarlySync implements Closeable {
  private final FileSystem fs;
  private final List<Path> parts;
  private final CompletableFuture<Void> forced;

  EarlySync(FileSystem fs, List<Path> parts, DurableWrites durable) {
    this.fs = fs;
    this.parts = parts;
    this.forced =
        CompletableFuture.runAsync(
            () -> parts.forEach(part -> Uncheck.accept(durable::forceFile, part)),
            work -> new Thread(work, "early sync").start());
  }

  /**
   * Waits for the disk. If it has refused a part, this deletes them all and throws. Linux reports a
   * failed write only once, so the commit would not hear of it.
   */
  @Override
  public void close() throws IOException {
    try {
      forced.join();
    } catch (CompletionException failure) {
      for (Path part : parts) {
        fs.delete(part, false);
      }
      throw failure.getCause() instanceof UncheckedIOException refused
          ? requireNonNull(refused.getCause())
          : new IOException(failure.getCause());
    }
  }
}
