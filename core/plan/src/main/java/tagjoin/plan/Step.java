package tagjoin.plan;

import java.io.IOException;
import org.apache.commons.io.function.IOFunction;

/**
 * One thing that the join stage does. It reads rows by name, and leaves its own under {@link
 * #name}. The rows that ingest made have their table's name.
 */
public sealed interface Step permits UniqueStep, JoinStep {
  /** No table can have it. */
  String name();

  /** For people. */
  String title();

  /**
   * The switch over the kinds of step. A new kind adds a parameter, which every caller must give.
   */
  <R> R match(IOFunction<UniqueStep, R> unique, IOFunction<JoinStep, R> join) throws IOException;
}
