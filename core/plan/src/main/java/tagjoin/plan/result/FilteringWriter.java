package tagjoin.plan.result;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowWriter;
import tagjoin.plan.where.Filter;
import tagjoin.plan.where.RowFilter;
import tagjoin.storage.StoredFile;

/** Writes rows to one folder or another, as a table's {@code where} decides. */
public final class FilteringWriter {
  /** The counts of one task's writer. */
  public record Counts(long rows, long filtered, Set<Filter.Listed> seen) {}

  private final RowFilter filter;
  private final boolean passesAll;
  private final RowWriter kept;
  private final RowWriter filtered;
  private long keptRows;
  private long filteredRows;

  /**
   * Creates the writers below {@code folder}. {@code writerIn} opens a writer in a given folder.
   */
  public FilteringWriter(
      Filter filter, String folder, Function<String, ? extends RowWriter> writerIn) {
    this.filter = new RowFilter(filter);
    this.passesAll = filter.tests().isEmpty();
    this.kept = writerIn.apply(rowsIn(folder));
    this.filtered = writerIn.apply(folder + "/filtered");
  }

  /** Where the rows that pass go. */
  public static String rowsIn(String folder) {
    return folder + "/rows";
  }

  public void add(Row row) throws IOException {
    add(row, passesAll || filter.passes(row));
  }

  /** Adds a row for which the caller has decided. */
  public void add(Row row, boolean passes) throws IOException {
    if (passes) {
      kept.accept(row);
      keptRows++;
    } else {
      filtered.accept(row);
      filteredRows++;
    }
  }

  /** Records which {@code where} values occur in a row, without writing the row. */
  public void lookAt(Row row) {
    boolean unused = filter.passes(row);
  }

  public Counts close() throws IOException {
    kept.close();
    filtered.close();
    return new Counts(keptRows, filteredRows, filter.seen());
  }

  /** Adds up the counts of all tasks. {@code filesIn} gives a folder's files. */
  public static FilteredTable total(
      List<Counts> tasks, String folder, Function<String, List<StoredFile>> filesIn) {
    return new FilteredTable(
        new StoredRows(tasks.stream().mapToLong(Counts::rows).sum(), filesIn.apply(rowsIn(folder))),
        new StoredRows(
            tasks.stream().mapToLong(Counts::filtered).sum(), filesIn.apply(folder + "/filtered")),
        StoredRows.NONE,
        0,
        tasks.stream().flatMap(task -> task.seen().stream()).collect(Collectors.toSet()));
  }
}
