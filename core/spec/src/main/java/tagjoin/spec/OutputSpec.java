package tagjoin.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;

/**
 * The job's {@code output}.
 *
 * @param path the folder to publish. For an Iceberg table it is a path in the folder for work,
 *     which only stands for the partition
 * @param iceberg null for a folder
 * @param work what {@code --work} gave, if anything
 * @param select empty for the default columns
 * @param skipSame true under "skip_same", and otherwise null
 */
public record OutputSpec(
    Location path,
    List<Selection> select,
    @Nullable Boolean skipSame,
    PartSettings parts,
    @Nullable IcebergTable iceberg,
    @Nullable Location work,
    FileLine place) {
  public OutputSpec {
    select = List.copyOf(select);
  }

  /** An entry of {@code select}. */
  public record Selection(String column, @Nullable String as, FileLine place) {}
}
