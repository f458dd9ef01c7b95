package tagjoin.cli.terminal;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Figures in columns. The first and the last column hold words, and the others are set to the
 * right.
 */
public final class Grid {
  private final List<String[]> rows = new ArrayList<>();

  public Grid(String... header) {
    add(header);
  }

  public void add(String... cells) {
    rows.add(cells);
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
    String padding =
        " "
            .repeat(
                rows.stream().mapToInt(other -> other[column].length()).max().orElse(0)
                    - row[column].length());
    return column == 0 || column == row.length - 1 ? row[column] + padding : padding + row[column];
  }
}
