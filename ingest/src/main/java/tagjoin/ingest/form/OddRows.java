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

  private OddRows() {}

  static void refuseRowAboveHeader(InputFile file, Reading reading, HeadRecord header) {
    for (HeadRecord above : reading.above()) {
      boolean full =
          above.width() >= header.filledWidth()
              && above.filledCells() > Math.max(1, header.filledWidth() / 2);
      if (full && above.filledWidth() <= header.width() && !above.text().startsWith("#")) {
        throw TagjoinException.unfitData(
            "%s: This line looks like a full row, but the header is on line %d. If what is above the"
                + " header is not data, set skip_lines: %d.",
            file.line(above.line()), header.line(), header.line() - 1);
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
          "%s: This line looks like a header, but the table declares 'columns'. Remove 'columns', or"
              + " set skip_lines: %d to drop the line. If it is data, set skip_lines: 0.",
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
