package tagjoin.ingest.csv;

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
import tagjoin.formats.csv.Dialect;
import tagjoin.ingest.scan.ExpectedNames;
import tagjoin.ingest.text.TextRecord;

/**
 * A file's head as it reads in one dialect.
 *
 * @param above the records before the header
 * @param header null if the table declares its columns, or the head has no record
 * @param rows the records after the header
 */
record CandidateDialect(
    Dialect dialect, List<TextRecord> above, @Nullable TextRecord header, List<TextRecord> rows) {
  static CandidateDialect withoutHeader(Dialect dialect, List<TextRecord> records) {
    return new CandidateDialect(dialect, List.of(), null, records);
  }

  static CandidateDialect withHeaderAt(int index, Dialect dialect, List<TextRecord> records) {
    return new CandidateDialect(
        dialect,
        records.subList(0, index),
        records.get(index),
        records.subList(index + 1, records.size()));
  }

  /**
   * The header is the first record as wide as the rows under it; one that names a known column
   * comes first.
   */
  static CandidateDialect findingHeader(
      Dialect dialect, List<TextRecord> records, ExpectedNames expected) {
    List<CandidateDialect> all =
        IntStream.range(0, records.size())
            .mapToObj(i -> withHeaderAt(i, dialect, records))
            .toList();
    Predicate<CandidateDialect> naming = candidate -> candidate.mentioned(expected) > 0;
    return all.stream()
        .filter(naming.and(CandidateDialect::headerFitsRows))
        .findFirst()
        .or(
            () ->
                all.stream()
                    .filter(naming)
                    .min(Comparator.comparingLong(candidate -> -candidate.mentioned(expected))))
        .or(() -> all.stream().filter(CandidateDialect::headerFitsRows).findFirst())
        .or(() -> all.stream().findFirst())
        .orElseGet(() -> withoutHeader(dialect, records));
  }

  long mentioned(ExpectedNames expected) {
    return header == null ? 0 : expected.in(header.cells());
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
    return rowsOf(width).mapToInt(TextRecord::filledWidth).max().orElse(0);
  }

  Stream<TextRecord> rowsOf(int width) {
    return rows.stream().filter(row -> row.width() == width);
  }

  private boolean headerFitsRows() {
    TextRecord first = requireNonNull(header);
    int usual = usualWidth(first.width());
    // A spreadsheet pads a title with separators.
    boolean title = first.filledWidth() <= 1 && filledWidth(usual) > 1;
    return !rows.isEmpty() && !title && recordWidth(first.filledWidth(), first.width()) == usual;
  }
}
