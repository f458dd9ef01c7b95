package tagjoin.cli.terminal;

import java.io.PrintStream;
import java.util.function.BooleanSupplier;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import tagjoin.api.ProgressListener;
import tagjoin.common.message.Phrases;

/** Shows each job as a bar on a terminal, and as plain lines elsewhere. */
final class JobProgress implements ProgressListener {
  private static final int STEPS = 100;
  private static final int WIDTH = 72;
  private static final long MILLIS_BETWEEN_LINES = 30_000;

  private final Terminal terminal;
  private final BooleanSupplier cancelled;
  private @Nullable ProgressBar bar;
  private String name = "";
  private String tasks = "";
  private long started;
  private long lastLine;

  JobProgress(Terminal terminal, BooleanSupplier cancelled) {
    this.terminal = terminal;
    this.cancelled = cancelled;
  }

  @Override
  public boolean isCancelled() {
    return cancelled.getAsBoolean();
  }

  @Override
  public void say(String line) {
    terminal.say(line);
  }

  @Override
  public void jobStarted(String name, String tasks) {
    HeapReuse.beforeAJob();
    this.name = name;
    this.tasks = tasks;
    started = System.currentTimeMillis();
    lastLine = started;
    if (terminal.interactive()) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(name)
              .setInitialMax(STEPS)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(100)
              .hideEta()
              .setConsumer(new OneLine(terminal.err()))
              .build();
    }
  }

  @Override
  public void jobAdvanced(double done) {
    long now = System.currentTimeMillis();
    if (bar != null) {
      bar.stepTo((long) (done * STEPS));
    } else if (now - lastLine >= MILLIS_BETWEEN_LINES) {
      lastLine = now;
      say(name + ": " + (int) (done * STEPS) + "%");
    }
  }

  @Override
  public void jobEnded(boolean succeeded) {
    if (bar != null) {
      bar.close();
      bar = null;
    }
    String time = Phrases.seconds(System.currentTimeMillis() - started);
    say(name + ": " + tasks + ", " + (succeeded ? "" : "stopped after ") + time);
  }

  /**
   * Redraws one line and wipes it at the end. The library's own consumer would load a terminal
   * driver.
   */
  private static final class OneLine implements ProgressBarConsumer {
    private static final String WIPE = "\r\u001b[K";

    private final PrintStream err;
    private boolean closed;

    OneLine(PrintStream err) {
      this.err = err;
    }

    @Override
    public int getMaxRenderedLength() {
      return WIDTH;
    }

    @Override
    public synchronized void accept(String rendered) {
      err.print(closed ? "" : WIPE + rendered);
    }

    @Override
    public synchronized void close() {
      closed = true;
      err.print(WIPE);
    }
  }
}
