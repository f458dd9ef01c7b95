package tagjoin.validate.proof.unique;

import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import tagjoin.formats.block.BlockWriter;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.task.InputItem;
import tagjoin.runtime.task.RowFile;

/**
 * A map task's item: either one file of the table before {@code unique}, or all files that one of
 * its reducers wrote.
 */
record UniqueInput(
    List<RowFile> before, List<RowFile> kept, List<RowFile> filtered, List<RowFile> dropped)
    implements InputItem {
  static List<UniqueInput> of(StoredRows before, FilteredTable after, Path work) {
    Stream<UniqueInput> reducers =
        Stream.of(after.rows(), after.filtered(), after.dropped())
            .flatMap(rows -> rows.files().stream())
            .map(BlockWriter::seriesOf)
            .distinct()
            .map(
                task ->
                    new UniqueInput(
                        List.of(),
                        of(task, after.rows(), work),
                        of(task, after.filtered(), work),
                        of(task, after.dropped(), work)));
    return Stream.concat(
            reducers,
            RowFile.of(before.files(), work).stream()
                .map(file -> new UniqueInput(List.of(file), List.of(), List.of(), List.of())))
        .toList();
  }

  private static List<RowFile> of(String task, StoredRows rows, Path work) {
    return RowFile.of(
        rows.files().stream().filter(file -> BlockWriter.seriesOf(file).equals(task)).toList(),
        work);
  }

  private Stream<RowFile> all() {
    return Stream.of(before, kept, filtered, dropped).flatMap(List::stream);
  }

  @Override
  public Path file() {
    return all().findFirst().orElseThrow().file();
  }

  @Override
  public long bytes() {
    return all().mapToLong(RowFile::bytes).sum();
  }
}
