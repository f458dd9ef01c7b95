package tagjoin.core.job;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.core.storage.Incidental;

/**
 * An entry of {@code tables}.
 *
 * @param template the paths before their parameters were filled in, one to a line
 * @param keep null unless the table asks for more columns than the job uses
 */
public record TableSpec(
    String name,
    @Incidental List<Location> paths,
    String template,
    TableSettings settings,
    @Nullable Keep keep,
    TableChecks checks,
    Place place) {
  public TableSpec {
    paths = List.copyOf(paths);
  }

  /** The table's {@code keep}. */
  public record Keep(boolean all, List<String> columns) {}

  /** The columns that the table's own settings name. */
  public List<String> namedColumns() {
    Footer footer = settings.footer();
    return Stream.of(
            settings.types().keySet(),
            footer == null ? List.<String>of() : footer.summed(),
            keep == null ? List.<String>of() : keep.columns())
        .flatMap(Collection::stream)
        .toList();
  }
}
