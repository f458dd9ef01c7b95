package tagjoin.plan.column;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;

/**
 * The job names a column that its tables lack. Either may be at fault, since senders rename
 * columns. The planner does not know the files, so the caller that sniffed them words the message.
 */
public final class UnknownColumn extends RuntimeException {
  private static final long serialVersionUID = 1;

  /**
   * What was looked for, and where.
   *
   * @param setting the one that names the column; null for a key, 'select' and the like
   * @param known the names that the job could have used there
   */
  public record Search(
      FileLine place,
      @Nullable String setting,
      String name,
      List<String> tables,
      List<String> known) {}

  private final transient Search search;

  public UnknownColumn(
      FileLine place,
      @Nullable String setting,
      String name,
      List<String> tables,
      List<String> known) {
    super("There is no column '" + name + "' in " + String.join(" or ", tables));
    this.search = new Search(place, setting, name, tables, known);
  }

  public Search search() {
    return search;
  }
}
