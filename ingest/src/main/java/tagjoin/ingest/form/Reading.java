package tagjoin.ingest.form;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.core.csv.Dialect;

/**
 * A file's head as it reads in one dialect.
 *
 * @param above the records before the header
 * @param header null if the table declares its columns, or the head has no record
 * @param rows the records after the header
 */
record Reading(
    Dialect dialect, List<HeadRecord> above, @Nullable HeadRecord header, List<HeadRecord> rows) {
  static Reading withoutHeader(Dialect dialect, List<HeadRecord> records) {
    return new Reading(dialect, List.of(), null, records);
  }

  static Reading withHeaderAt(int index, Dialect dialect, List<HeadRecord> records) {
    return new Reading(
        dialect,
        records.subList(0, index),
        records.get(index),
        records.subList(index + 1, records.size()));
  }

  /**
   * The header is the first record as wide as the rows under it; one that names a known column
   * comes first.
   */
  static Reading findingHeader(Dialect dialect, List<HeadRecord> records, Mentions mentions) {
    List<Reading> all =
        IntStream.range(0, records.size())
            .mapToObj(i -> withHeaderAt(i, dialect, records))
            .toList();
    Predicate<Reading> naming = reading -> reading.mentioned(mentions) > 0;
    return all.stream()
        .filter(naming.and(Reading::headerFitsRows))
        .findFirst()
        .or(
            () ->
                all.stream()
                    .filter(naming)
                    .min(Comparator.comparingLong(reading -> -reading.mentioned(mentions))))
        .or(() -> all.stream().filter(Reading::headerFitsRows).findFirst())
        .or(() -> all.stream().findFirst())
        .orElseGet(() -> withoutHeader(dialect, records));
  }

  long mentioned(Mentions mentions) {
    return header == null ? 0 : mentions.in(header);
  }

  /** The width that most rows have; among equals {@code preferred}, and then the earliest. */
  int usualWidth(int preferred) {
    Map<Integer, Integer> counts = new LinkedHashMap<>(Map.of(preferred, 0));
    rows.stream()
        .filter(row -> row.width() > 0)
        .forEach(row -> counts.merge(row.width(), 1, Integer::sum));
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  /**
   * How many fields each record must have for a table of {@code named} to {@code written} columns.
   * It is more where a separator ends every row.
   */
  int recordWidth(int named, int written) {
    int usual = usualWidth(written);
    return usual >= named
            && filledWidth(usual) <= written
            && rowsOf(usual).noneMatch(row -> row.cells().isEmpty())
        ? usual
        : written;
  }

  /** How far the rows of this width hold values. */
  int filledWidth(int width) {
    return rowsOf(width).mapToInt(HeadRecord::filledWidth).max().orElse(0);
  }

  Stream<HeadRecord> rowsOf(int width) {
    return rows.stream().filter(row -> row.width() == width);
  }

  private boolean headerFitsRows() {
    HeadRecord first = requireNonNull(header);
    int usual = usualWidth(first.width());
    // A spreadsheet pads a title with separators.
    boolean title = first.filledWidth() <= 1 && filledWidth(usual) > 1;
    return !rows.isEmpty() && !title && recordWidth(first.filledWidth(), first.width()) == usual;
  }
}
