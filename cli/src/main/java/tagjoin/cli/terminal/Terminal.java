package tagjoin.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import tagjoin.api.ProgressListener;
import tagjoin.api.RunResult;
import tagjoin.common.message.Phrases;

/**
 * The command's standard output, for data, and standard error, for everything else. Every message
 * passes through here and has its control characters escaped, so that no file's name or content can
 * send commands to the terminal.
 *
 * @param outFile a path through which standard output can be inspected, such as /dev/stdout; null
 *     if it is only a stream
 * @param interactive whether standard error is a terminal that can show progress bars
 */
public record Terminal(
    PrintStream out,
    PrintStream err,
    @Nullable Path outFile,
    boolean interactive,
    boolean verbose) {
  public static final String CANNOT_PRINT =
      "Standard output is full or cannot be written, so not everything was printed.";

  // The bits of a file's mode that give its type, and the types that have a reader at the other
  // end.
  private static final int TYPE = 0170000;
  private static final Set<Integer> PIPE_OR_SOCKET = Set.of(0010000, 0140000);
  private static final int CHARACTER_DEVICE = 0020000;

  /** Java cannot tell whether standard error alone is a terminal, so the launcher says. */
  public static Terminal system() {
    return new Terminal(
        new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        Path.of("/dev/stdout"),
        Boolean.getBoolean("tagjoin.terminal"),
        false);
  }

  public Terminal asVerbose() {
    return new Terminal(out, err, outFile, false, true);
  }

  /**
   * Whether standard output is a pipe or socket. A failure to print then means only that the reader
   * has closed it, as {@code head} does.
   */
  public boolean outIsAPipe() {
    return PIPE_OR_SOCKET.contains(outType());
  }

  public boolean outIsATerminal() {
    try {
      return outType() == CHARACTER_DEVICE
          && !Files.isSameFile(requireNonNull(outFile), Path.of("/dev/null"));
    } catch (IOException closed) {
      return false;
    }
  }

  private int outType() {
    try {
      return outFile == null ? 0 : (Integer) Files.getAttribute(outFile, "unix:mode") & TYPE;
    } catch (IOException closed) {
      return 0;
    }
  }

  /**
   * Writes data to standard output, and stops at the first failed write. The caller learns of that
   * from {@code out.checkError}.
   */
  public void stream(IOConsumer<OutputStream> data) throws IOException {
    try {
      data.accept(
          new ProxyOutputStream(CloseShieldOutputStream.wrap(out)) {
            @Override
            protected void afterWrite(int bytes) throws IOException {
              if (Terminal.this.out.checkError()) {
                throw new IOException(CANNOT_PRINT);
              }
            }
          });
    } catch (IOException e) {
      if (!out.checkError()) {
        throw e;
      }
    }
  }

  /** Whether standard output is a file in {@code folder}. */
  public boolean outIsIn(Path folder) {
    try {
      return outFile != null
          && Files.isRegularFile(outFile)
          && Files.isSameFile(outFile.toRealPath().getParent(), folder);
    } catch (IOException deleted) {
      return false;
    }
  }

  /** Prints a message on standard error. */
  public void say(String line) {
    err.println(Phrases.visible(line));
  }

  /** Prints a line of the command's result on standard output. */
  public void print(String line) {
    out.println(Phrases.visible(line));
  }

  public void trace(Throwable failure) {
    if (verbose) {
      for (String line : ExceptionUtils.getStackTrace(failure).lines().toList()) {
        err.println(
            line.startsWith("\t") ? "\t" + Phrases.visible(line.strip()) : Phrases.visible(line));
      }
    }
  }

  /** Prints how a run ended. */
  public void tell(RunResult result, RunResult.Audience audience) {
    result.summary(audience).forEach(this::say);
    result.failure().ifPresent(this::trace);
  }

  public ProgressListener progress() {
    return progress(() -> false);
  }

  public ProgressListener progress(BooleanSupplier cancelled) {
    return new JobProgress(this, cancelled);
  }
}
