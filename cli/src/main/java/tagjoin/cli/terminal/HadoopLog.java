package tagjoin.cli.terminal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.log4j.Appender;
import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.FileAppender;
import org.apache.log4j.Layout;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;

/**
 * Sends Hadoop's logging to a file for the length of a run. The levels are in {@code
 * conf/log4j.properties}.
 */
public final class HadoopLog implements AutoCloseable {
  private final List<Appender> appenders = new ArrayList<>();

  public HadoopLog(Path file, boolean alsoToTerminal) throws IOException {
    Layout layout = new PatternLayout("%d{ISO8601} %-5p %c{1}: %m%n");
    appenders.add(new FileAppender(layout, file.toString()));
    if (alsoToTerminal) {
      appenders.add(new ConsoleAppender(layout, ConsoleAppender.SYSTEM_ERR));
    }
    appenders.forEach(Logger.getRootLogger()::addAppender);
  }

  @Override
  public void close() {
    for (Appender appender : appenders) {
      Logger.getRootLogger().removeAppender(appender);
      appender.close();
    }
  }
}
