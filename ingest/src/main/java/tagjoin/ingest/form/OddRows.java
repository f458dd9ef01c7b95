package tagjoin.ingest.form;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tagjoin.core.job.TableSpec;
import tagjoin.core.key.Dates;
import tagjoin.core.key.Numbers;
import tagjoin.core.key.Texts;
import tagjoin.core.message.Message;
import tagjoin.core.message.TagjoinException;
import tagjoin.ingest.listing.InputFile;

/**
 * Spots records that are not what their place says: a header among rows, a row as the header,
 * units.
 */
final class OddRows {
  private static final Set<String> PLACEHOLDERS =
      Set.of("\\n", "na", "n/a", "null", "nan", "none", "-", "?");

  private static final int NEAR_HEADER = 5;

  private OddRows() {}

  /**
   * A title is one cell, or a few at the left. What is more than that may be data, so it is never
   * dropped unasked.
   */
  static void refuseRowAboveHeader(InputFile file, Reading reading, HeadRecord header) {
    int columns = header.filledWidth();
    List<HeadRecord> above = reading.above();
    boolean setApart = !above.isEmpty() && above.get(above.size() - 1).nextLine() < header.line();
    for (HeadRecord line : above) {
      boolean fits =
          line.width() >= columns
              && line.filledWidth() <= header.width()
              && !line.text().startsWith("# ");
      if (fits
          && (columns == 1
              ? !setApart
              : line.filledCells() > 1 && line.filledWidth() > columns / 2)) {
        throw TagjoinException.unfitData(
            "%s: This line looks like a full row, but the header is on line %d. If what is above"
                + " the header is not data, set skip_lines: %d.",
            file.line(line.line()), header.line(), header.line() - 1);
      }
    }
  }

  /**
   * A note such as "Grouped by,name" names a column too, and taking it for the header would join
   * the wrong one.
   */
  static void refuseSecondHeader(
      InputFile file, Reading reading, HeadRecord header, Mentions mentions) {
    long named = mentions.in(header);
    Set<String> names = header.cells().stream().map(Texts::caseless).collect(Collectors.toSet());
    for (HeadRecord row : reading.rows().subList(0, Math.min(NEAR_HEADER, reading.rows().size()))) {
      boolean sameAgain = row.cells().stream().map(Texts::caseless).allMatch(names::contains);
      if (named > 0
          && mentions.in(row) >= named
          && row.filledCells() >= header.filledCells()
          && row.filledCells() > 1
          && !sameAgain
          && row.cells().stream().noneMatch(OddRows::isFigure)) {
        throw TagjoinException.unfitData(
            "%s: This line and line %d both look like the header. Set skip_lines: %d to use this"
                + " one, or skip_lines: %d to use that.",
            file.line(header.line()), row.line(), header.line() - 1, row.line() - 1);
      }
    }
  }

  static void refuseMissingHeader(InputFile file, HeadRecord header, Mentions mentions) {
    if (mentions.in(header) == 0
        && !mentions.nearlyIn(header)
        && header.cells().stream().anyMatch(OddRows::isFigure)) {
      throw TagjoinException.unfitData(
          "%s: The header is missing: this line looks like data (%s) and names none of the job's"
              + " columns. Add the header, or name the columns under the table's 'columns'.",
          file.line(header.line()), Message.values(header.cells()));
    }
  }

  static void refuseUnexpectedHeader(InputFile file, TableSpec table, List<HeadRecord> rows) {
    if (rows.isEmpty() || Objects.equals(table.csv().skipLines(), 0)) {
      return;
    }
    Mentions declared =
        new Mentions(table.columns().stream().map(Texts::caseless).collect(Collectors.toSet()));
    HeadRecord first = rows.get(0);
    boolean named = 2 * declared.in(first) > table.columns().size();
    if (named
        || (first.filledCells() == table.columns().size() && isWordsAboveFigures(table, rows))) {
      throw TagjoinException.unfitData(
          "%s: This line looks like a header, but the table declares 'columns'. Remove 'columns',"
              + " or set skip_lines: %d to drop the line. If it is data, set skip_lines: 0.",
          file.line(first.line()), first.nextLine() - 1);
    }
  }

  /** A warning if the first row holds words, such as "kg", where the others hold figures. */
  static Optional<Message> unitsRow(InputFile file, TableSpec table, List<HeadRecord> rows) {
    if (rows.isEmpty() || !isWordsAboveFigures(table, rows)) {
      return Optional.empty();
    }
    String label =
        rows.get(0).cells().stream()
            .map(Texts::tidy)
            .filter(cell -> !cell.isEmpty())
            .findFirst()
            .orElseThrow();
    return table.csv().skipRows().contains(label)
        ? Optional.empty()
        : Optional.of(OddRowWarning.of(file.line(rows.get(0).line()), "units", label));
  }

  private static boolean isWordsAboveFigures(TableSpec table, List<HeadRecord> rows) {
    HeadRecord first = rows.get(0);
    Predicate<String> isValue =
        cell ->
            !cell.isBlank()
                && !PLACEHOLDERS.contains(Texts.caseless(cell))
                && !table.nulls().contains(cell);
    IntPredicate wordAboveFigures =
        column -> {
          List<String> below =
              rows.stream()
                  .skip(1)
                  .filter(row -> row.cells().size() == first.width())
                  .map(row -> row.cells().get(column))
                  .filter(isValue)
                  .toList();
          return isValue.test(first.cells().get(column))
              && below.size() >= 2
              && below.stream().allMatch(OddRows::isFigure);
        };
    return first.cells().stream().noneMatch(OddRows::isFigure)
        && IntStream.range(0, first.cells().size()).anyMatch(wordAboveFigures);
  }

  private static boolean isFigure(String cell) {
    String tidy = Texts.tidy(cell);
    return Numbers.canonical(tidy.replace(",", "")) != null || Dates.read(tidy) != null;
  }
}
