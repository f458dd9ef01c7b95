package tagjoin.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Place;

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
    Place place) {
  public OutputSpec {
    select = List.copyOf(select);
  }

  /** An entry of {@code select}. */
  public record Selection(String column, @Nullable String as, Place place) {}
}
