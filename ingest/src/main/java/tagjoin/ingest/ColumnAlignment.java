package tagjoin.ingest;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.NameIndex;
import tagjoin.formats.receipt.Receipts;
import tagjoin.ingest.scan.TableScan;
import tagjoin.spec.Amount;
import tagjoin.spec.TableSpec;

/** Aligns the columns of a table's files by name, as Spark's {@code unionByName} does. */
final class ColumnAlignment {
  /** Replaces the column number of a column that {@code show} added and that is left out. */
  private static final int LEFT_OUT = -1;

  private final boolean leavesOutShowsColumns;
  private final List<String> names = new ArrayList<>();

  /** For each list of names that a file has, the table's column of each. */
  private final Map<List<String>, List<Integer>> columnsOf = new HashMap<>();

  private int newColumns;

  ColumnAlignment(List<SniffedFile> files) {
    // Rows from "tagjoin show" may be mended and read beside their original, which has no _reason.
    leavesOutShowsColumns =
        files.stream().anyMatch(file -> Receipts.ownColumnsIn(file.names()) == 0);
    // Partition columns go last, even if a later JSON Lines file adds fields of its own.
    files.forEach(file -> add(file.names().subList(0, file.schema().columns().size())));
    files.forEach(file -> add(file.names()));
  }

  /** Appends the columns that the table's {@code plus} and {@code minus} make. */
  void addNewColumns(TableSpec table) {
    for (Amount amount : table.settings().allAmounts()) {
      if (!amount.isNewColumn()) {
        continue;
      }
      if (!new NameIndex(names).find(amount.name()).isEmpty()) {
        throw TagjoinException.wrongJob(
            "%s: 'types' makes a column '%s' from others, and table '%s' already has one. Give the"
                + " new column another name.",
            table.place(), amount.name(), table.name());
      }
      names.add(amount.name());
      newColumns++;
    }
  }

  /** Whether the column is one of {@link #addNewColumns}, which no file has. */
  boolean isNew(int column) {
    return column >= names.size() - newColumns;
  }

  private void add(List<String> own) {
    if (columnsOf.containsKey(own)) {
      return;
    }
    NameIndex known = new NameIndex(List.copyOf(names));
    Set<String> exact = new HashSet<>(own);
    Set<Integer> columns = new LinkedHashSet<>();
    int leftOut = leavesOutShowsColumns ? Receipts.ownColumnsIn(own) : 0;
    for (String name : own.subList(leftOut, own.size())) {
      List<Integer> alike = new ArrayList<>(known.find(name));
      alike.removeIf(columns::contains);
      // A column is not taken if the file has its exact name too.
      alike.removeIf(i -> !names.get(i).equals(name) && exact.contains(names.get(i)));
      columns.add(alike.size() == 1 ? alike.get(0) : names.size());
      if (alike.size() != 1) {
        names.add(name);
      }
    }
    columnsOf.put(
        own,
        Stream.concat(Collections.nCopies(leftOut, LEFT_OUT).stream(), columns.stream()).toList());
  }

  /** The name of every column that any file has, in order of appearance. */
  List<String> names() {
    return names;
  }

  /**
   * For each of the table's columns, its position among {@link SniffedFile#names}, or {@link
   * TableScan.Field#ABSENT}.
   */
  int[] positionsIn(SniffedFile file) {
    int[] positions = new int[names.size()];
    Arrays.fill(positions, TableScan.Field.ABSENT);
    List<Integer> columns = requireNonNull(columnsOf.get(file.names()));
    IntStream.range(0, columns.size())
        .filter(position -> columns.get(position) != LEFT_OUT)
        .forEach(position -> positions[columns.get(position)] = position);
    return positions;
  }
}
