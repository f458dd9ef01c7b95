package tagjoin.common.message;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lays out a table for the terminal. The first and last columns hold text and are left-aligned. The
 * others hold numbers and are right-aligned.
 */
public final class TextTable {
  private final List<String[]> rows = new ArrayList<>();
  private final int[] widths;

  public TextTable(String... header) {
    widths = new int[header.length];
    add(header);
  }

  public void add(String... cells) {
    rows.add(cells);
    Arrays.setAll(widths, column -> Math.max(widths[column], cells[column].length()));
  }

  public Stream<String> lines() {
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.length)
                    .mapToObj(i -> "  " + padded(row, i))
                    .collect(joining())
                    .stripTrailing());
  }

  private String padded(String[] row, int column) {
    String padding = " ".repeat(widths[column] - row[column].length());
    return column == 0 || column == row.length - 1 ? row[column] + padding : padding + row[column];
  }
}
