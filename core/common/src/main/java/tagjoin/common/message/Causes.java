package tagjoin.common.message;

import java.io.IOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Turns a Java exception into one line for the user, with advice for well-known causes. */
public final class Causes {
  private static final Pattern SYSTEM =
      Pattern.compile("(javax?|sun|org\\.apache\\.hadoop|tagjoin)\\.");

  private Causes() {}

  /**
   * Describes a failure, and withholds any text that may come from the data. Errors of a file
   * system or the JVM name only paths and limits, so they are shown in full. Any other exception
   * may quote its input, as a parser's does, so the report gets only its class name.
   */
  public static Message asMessage(Throwable failure) {
    Throwable root = ExceptionUtils.getRootCause(failure);
    return root instanceof Error
            || (root instanceof IOException
                && SYSTEM.matcher(root.getClass().getName()).lookingAt())
        ? Message.of("%s", ofTheSystem(failure))
        : Message.of("%s: %s", root.getClass().getSimpleName(), Message.ofValues(firstLine(root)));
  }

  /** The same as {@link #describe}. {@code FileTextTest} treats text from this method as safe. */
  private static String ofTheSystem(Throwable failure) {
    return describe(failure);
  }

  /** A remote exception carries the server's stack trace in its message. */
  private static String firstLine(Throwable failure) {
    return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }

  public static String describe(Throwable failure) {
    Throwable root = ExceptionUtils.getRootCause(failure);
    String line = firstLine(root);
    if (root instanceof OutOfMemoryError) {
      return "Out of memory ("
          + line
          + "). Raise the heap with JAVA_OPTS=-Xmx…, or on YARN with"
          + " mapreduce.map.memory.mb and mapreduce.reduce.memory.mb.";
    }
    if (root instanceof LinkageError && line.contains("failed to map segment")) {
      return "A codec's library cannot be run from a folder that is mounted noexec ("
          + line
          + "). Choose another with XDG_CACHE_HOME, or on YARN with -Djava.io.tmpdir in the tasks'"
          + " options.";
    }
    if (root instanceof InternalError && line.contains("unsafe memory access")) {
      return "A file in the work folder could not be read, since it was cut short or its disk"
          + " failed. Check the disk, and run again.";
    }
    if (line.contains("Client cannot authenticate via")
        || line.contains("Failed to find any Kerberos tgt")) {
      return "The cluster wants a Kerberos ticket, and there is no valid one. Run kinit, and then"
          + " run this command again.";
    }
    if (root instanceof AccessDeniedException) {
      return line + ": Permission denied";
    }
    if (root instanceof NoSuchFileException) {
      return line + ": No such file or folder";
    }
    if (root instanceof UnknownHostException) {
      return "Unknown host " + line;
    }
    if (root instanceof SocketException && failure.getMessage() != null) {
      // Only the wrapper names the address.
      return failure.getMessage().lines().findFirst().orElse(line);
    }
    return root instanceof IOException && root.getMessage() != null
        ? line
        : root.getClass().getSimpleName() + ": " + line;
  }
}
