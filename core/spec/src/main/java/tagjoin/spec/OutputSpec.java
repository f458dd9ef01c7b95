package tagjoin.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;

/**
 * The job's {@code output}.
 *
 * @param select empty for the default columns
 * @param skipSame true under "skip_same", and otherwise null
 */
public record OutputSpec(
    Location path,
    List<Selection> select,
    @Nullable Boolean skipSame,
    PartSettings parts,
    FileLine place) {
  public OutputSpec {
    select = List.copyOf(select);
  }

  /** An entry of {@code select}. */
  public record Selection(String column, @Nullable String as, FileLine place) {}
}
