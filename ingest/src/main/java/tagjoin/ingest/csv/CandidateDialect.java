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
 * A file's sample, parsed in one of the dialects that {@link SeparatorChoice} compares.
 *
 * @param above the records before the header
 * @param header null if the table declares its columns, or the sample has no record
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
   * Finds the header. In order of preference, it is:
   *
   * <ol>
   *   <li>the first record that names one of the job's columns and is as wide as the rows under it,
   *   <li>the record that names the most of the job's columns,
   *   <li>the first record that is as wide as the rows under it, or
   *   <li>the first record.
   * </ol>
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
  int commonestWidth(int preferred) {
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
    int commonest = commonestWidth(written);
    return commonest >= named
            && filledWidth(commonest) <= written
            && rowsOf(commonest).noneMatch(row -> row.cells().isEmpty())
        ? commonest
        : written;
  }

  /** The number of fields up to the last one in which any row of this width has a value. */
  int filledWidth(int width) {
    return rowsOf(width).mapToInt(TextRecord::filledWidth).max().orElse(0);
  }

  Stream<TextRecord> rowsOf(int width) {
    return rows.stream().filter(row -> row.width() == width);
  }

  private boolean headerFitsRows() {
    TextRecord first = requireNonNull(header);
    int commonest = commonestWidth(first.width());
    // A spreadsheet pads a title with separators.
    boolean title = first.filledWidth() <= 1 && filledWidth(commonest) > 1;
    return !rows.isEmpty()
        && !title
        && recordWidth(first.filledWidth(), first.width()) == commonest;
  }
}
