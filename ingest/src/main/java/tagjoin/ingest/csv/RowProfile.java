package tagjoin.ingest.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tagjoin.ingest.footer.FooterWords;
import tagjoin.ingest.text.TextRecord;
import tagjoin.spec.TableSettings;

/**
 * What the rows in a text's sample look like. A footer is recognised by how it differs from them.
 *
 * @param numberOrDateFields the fields that hold numbers or dates
 * @param filled the fields that always hold a value
 * @param sparse whether a row may have only one value
 * @param spaced whether blank lines between rows are usual, and so set nothing apart
 * @param recordType the short code that starts every row, such as D for detail; else empty
 */
public record RowProfile(
    List<Integer> numberOrDateFields,
    List<Integer> filled,
    boolean sparse,
    boolean spaced,
    String recordType) {
  static final RowProfile UNKNOWN = new RowProfile(List.of(), List.of(), true, true, "");

  /** A column counts as numbers or dates even if one value in this many is something else. */
  private static final int ODD_ONE_IN = 10;

  private static final Pattern RECORD_TYPE = Pattern.compile("\\p{Lu}[\\p{Lu}\\d]{0,7}|\\d{1,2}");

  static RowProfile of(List<TextRecord> rows, int width, TableSettings table) {
    List<TextRecord> found = ofTheTable(rows, width, table);
    // Leave out the last row: in a short file, it is the one that may be a footer.
    List<TextRecord> own = found.subList(0, found.size() > 2 ? found.size() - 1 : found.size());
    if (own.isEmpty()) {
      return UNKNOWN;
    }
    List<Integer> numberOrDateFields = new ArrayList<>();
    List<Integer> filled = new ArrayList<>();
    for (int field : IntStream.range(0, width).toArray()) {
      if (holdsNumbersOrDates(own, field, table)) {
        numberOrDateFields.add(field);
      }
      if (own.stream().noneMatch(row -> row.cells().get(field).isBlank())) {
        filled.add(field);
      }
    }
    return new RowProfile(
        numberOrDateFields,
        filled,
        own.stream().anyMatch(row -> row.filledCells() < 2),
        isSpaced(rows),
        recordTypeOf(found));
  }

  private static boolean holdsNumbersOrDates(
      List<TextRecord> rows, int field, TableSettings table) {
    int values = 0;
    int others = 0;
    for (int i = 0; i < rows.size() && others <= rows.size() / ODD_ONE_IN; i++) {
      String cell = rows.get(i).cells().get(field);
      if (Cells.isValue(cell, table)) {
        values++;
        others += Cells.isNumberOrDate(cell) ? 0 : 1;
      }
    }
    return values > 0 && others <= values / ODD_ONE_IN;
  }

  private static String recordTypeOf(List<TextRecord> rows) {
    String first = rows.get(0).label();
    return rows.size() > 1
            && RECORD_TYPE.matcher(first).matches()
            && rows.stream().allMatch(row -> row.label().equals(first))
        ? first
        : "";
  }

  /**
   * Whether a record starts with another code than the rows, or with a word where they have a
   * number. A row that was cut short does neither. Another number may be just the next id, unless
   * it is one that senders give to a header or a trailer, such as 00 or 99.
   */
  boolean isOfAnotherType(String label) {
    if (recordType.isEmpty()) {
      return numberOrDateFields.contains(0) && label.matches("\\p{L}.*");
    }
    return !recordType.startsWith(label)
        && !label.startsWith(recordType)
        && label.matches("\\p{L}.*|9+|0+1?|1");
  }

  /** The rows that are surely the table's own: before any blank line or footer's word. */
  static List<TextRecord> ofTheTable(List<TextRecord> rows, int width, TableSettings table) {
    boolean spaced = isSpaced(rows);
    Set<String> skipRows = Cells.skipRows(table);
    return IntStream.range(0, rows.size())
        .takeWhile(
            i ->
                i == 0
                    || ((spaced || !rows.get(i).isApartFrom(rows.get(i - 1)))
                        && (skipRows.contains(rows.get(i).label())
                            || !FooterWords.areIn(rows.get(i).label()))))
        .mapToObj(rows::get)
        .filter(row -> row.cells().size() == width && !skipRows.contains(row.label()))
        .toList();
  }

  private static boolean isSpaced(List<TextRecord> rows) {
    long gaps =
        IntStream.range(1, rows.size())
            .filter(i -> rows.get(i).isApartFrom(rows.get(i - 1)))
            .count();
    return gaps > 1 && 2 * gaps > rows.size();
  }

  /** The values of a record that are words where these rows have numbers or dates. */
  List<String> wordsForNumbersOrDates(TextRecord record, TableSettings table) {
    return numberOrDateFields.stream()
        .filter(field -> field < record.values().size())
        .map(record.values()::get)
        .filter(value -> Cells.isValue(value, table) && !Cells.isNumberOrDate(value))
        .toList();
  }

  /** Whether a record leaves out a value that these rows all have. */
  boolean hasAGap(TextRecord record) {
    return filled.stream()
        .anyMatch(field -> field < record.cells().size() && record.cells().get(field).isBlank());
  }
}
