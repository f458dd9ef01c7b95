package tagjoin.ingest.xlsx;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import tagjoin.spec.TableSettings;

/** Where a sheet has values and merged cells, found by reading the whole sheet once. */
final class Outline {
  /** How many rows after {@code skip_lines} tell the table's width. */
  private static final int SAMPLE_ROWS = 200;

  private final TableSettings table;
  private final List<Merge> merges;
  private final Deque<RowExtent> footer = new ArrayDeque<>();

  /** For each column in which a row above the footer starts, the last row that does. */
  private final NavigableMap<Integer, Integer> lastRowStartingIn = new TreeMap<>();

  private int firstRow;
  private int rows;
  private int lastColumnOfSample;

  private record RowExtent(int row, int firstColumn, int lastColumn) {}

  Outline(Workbook book, String part, TableSettings table) throws IOException {
    this.table = table;
    int skipped = Objects.requireNonNullElse(table.csv().skipLines(), 0);
    int footerLines = table.footerLines().size();
    try (SheetReader reader = new SheetReader(book, part, true)) {
      for (SheetRow row = reader.next(); row != null; row = reader.next()) {
        if (row.number() > skipped) {
          footer.add(new RowExtent(row.number(), row.firstColumn(), row.lastColumn()));
          if (footer.size() > footerLines) {
            add(footer.remove());
          }
        }
      }
      this.merges = reader.merges();
    }
    merges.sort(Comparator.comparingInt(Merge::top).thenComparingInt(Merge::left));
  }

  private void add(RowExtent extent) {
    lastRowStartingIn.put(extent.firstColumn(), extent.row());
    if (rows == 0) {
      firstRow = extent.row();
    }
    if (rows++ < SAMPLE_ROWS) {
      lastColumnOfSample = Math.max(lastColumnOfSample, extent.lastColumn());
    }
  }

  /** The first row that has a value, after {@code skip_lines}. */
  int firstRow() {
    return firstRow;
  }

  /** The merged ranges, from the top down. */
  List<Merge> merges() {
    return merges;
  }

  /**
   * The grid of a table that starts in row {@code top}, with no column left out that has a value.
   */
  Grid gridFrom(int top) {
    int first =
        lastRowStartingIn.entrySet().stream()
            .filter(start -> start.getValue() >= top)
            .mapToInt(start -> start.getKey())
            .findFirst()
            .orElse(0);
    int declared = table.columns().size();
    // With no header, an empty column at the left may be one of the table's, and all null.
    if (declared > 0 && lastColumnOfSample + 1 - first < declared) {
      first = 0;
    }
    int footerColumn = footer.stream().mapToInt(RowExtent::firstColumn).min().orElse(first);
    return new Grid(
        first,
        Math.max(Math.max(1, declared), lastColumnOfSample + 1 - first),
        footerColumn < first ? footer.element().row() : Integer.MAX_VALUE,
        Math.min(footerColumn, first),
        0,
        List.of());
  }
}
