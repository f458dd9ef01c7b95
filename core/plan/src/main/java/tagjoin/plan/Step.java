package tagjoin.plan;

import java.io.IOException;
import org.apache.commons.io.function.IOFunction;

/**
 * One unit of work of the join stage: a {@code unique} or a join. A step reads its inputs by name
 * and stores its output under {@link #name}. Ingested rows have their table's name.
 */
public sealed interface Step permits UniqueStep, JoinStep {
  /** Returns a name such as "join:dept", which cannot clash with a table's. */
  String name();

  /** Returns the description that users see. */
  String title();

  /**
   * The switch over the kinds of step. A new kind adds a parameter, which every caller must give.
   */
  <R> R match(IOFunction<UniqueStep, R> unique, IOFunction<JoinStep, R> join) throws IOException;
}
