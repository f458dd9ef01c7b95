package tagjoin.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import tagjoin.core.mapreduce.Progress;
import tagjoin.core.message.Words;

/**
 * Standard output, for data, and standard error, for everything else. Every line of words passes
 * through here, so no file's name or content can send a command to the terminal.
 *
 * @param interactive whether a person watches standard error
 */
public record Terminal(PrintStream out, PrintStream err, boolean interactive, boolean verbose) {
  /** Java cannot tell whether standard error alone is a terminal, so the launcher says. */
  public static Terminal system() {
    return new Terminal(
        new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        Boolean.getBoolean("tagjoin.terminal"),
        false);
  }

  public Terminal asVerbose() {
    return new Terminal(out, err, false, true);
  }

  public void say(String line) {
    err.println(Words.visible(line));
  }

  /** A line that is the command's result. */
  public void print(String line) {
    out.println(Words.visible(line));
  }

  public void trace(Throwable failure) {
    if (verbose) {
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      trace
          .toString()
          .lines()
          .forEach(
              line ->
                  err.println(
                      line.startsWith("\t")
                          ? "\t" + Words.visible(line.strip())
                          : Words.visible(line)));
    }
  }

  public Progress progress() {
    return new JobProgress(this);
  }
}
