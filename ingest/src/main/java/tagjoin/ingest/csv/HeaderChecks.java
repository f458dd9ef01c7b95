package tagjoin.ingest.csv;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.scan.ExpectedNames;
import tagjoin.ingest.source.SourceFile;
import tagjoin.ingest.text.TextRecord;
import tagjoin.spec.TableSettings;

/**
 * Checks {@link CsvSniffer}'s choice of header. It detects a header among the rows, a row taken for
 * the header, and a row of units under the header.
 */
record HeaderChecks(SourceFile file, TableSettings table, ExpectedNames expected) {
  private static final int NEAR_HEADER = 5;

  /**
   * Refuses a line above the header that may be data, so that it is never dropped silently. Only a
   * title is skipped: one cell, or a few at the left.
   */
  void refuseRowAboveHeader(CandidateDialect candidate, TextRecord header) {
    int columns = header.filledWidth();
    // Where every line ends in a separator, a full one has a field more than there are columns.
    int fullWidth = Math.min(header.width(), candidate.recordWidth(columns, header.width()));
    List<TextRecord> above = candidate.above();
    boolean setApart = !above.isEmpty() && above.get(above.size() - 1).nextLine() < header.line();
    for (TextRecord line : above) {
      boolean fits =
          line.width() >= fullWidth
              && line.filledWidth() <= header.width()
              && !line.text().startsWith("# ");
      if (fits
          && (columns == 1
              ? !setApart
              : line.filledCells() > 1 && line.filledWidth() > columns / 2)) {
        throw TagjoinException.unfitData(
            "%s: This line looks like a full row, but the header seems to be on line %d, which has"
                + " %s. If that is the header, and what is above it is not data, %s.",
            file.line(line.line()),
            header.line(),
            Message.values(header.cells()),
            SettingChange.ofTable("skip_lines", header.line() - 1).after("set"));
      }
    }
  }

  /**
   * Refuses a file in which two lines could be the header. A note such as "Grouped by,name" names a
   * column too, and taking it for the header would join on the wrong column.
   */
  void refuseSecondHeader(CandidateDialect candidate, TextRecord header) {
    long named = expected.in(header.cells());
    List<TextRecord> rows = candidate.rows();
    if (named == 0 || rows.isEmpty()) {
      return;
    }
    boolean narrow =
        header.filledCells() < rows.stream().mapToLong(TextRecord::filledCells).max().orElseThrow();
    boolean likeANote = narrow || header.cells().stream().anyMatch(Cells::isNumberOrDate);
    ExpectedNames names = ExpectedNames.of(header.cells().stream());
    TextRecord second =
        rows.stream()
            .limit(likeANote ? rows.size() : NEAR_HEADER)
            .filter(row -> expected.in(row.cells()) >= named && row.filledCells() > 1)
            .filter(row -> !row.cells().stream().allMatch(names::has))
            .filter(
                row ->
                    row.filledCells() > header.filledCells()
                        || (row.filledCells() == header.filledCells()
                            && row.cells().stream().noneMatch(Cells::isNumberOrDate)))
            .findFirst()
            .orElse(null);
    if (second == null
        && rows.get(0).filledWidth() > header.filledWidth()
        && wordsAboveNumbersOrDates(rows) > 0) {
      second = rows.get(0);
    }
    if (second != null) {
      TextRecord likelier = likeANote ? second : header;
      TextRecord other = likeANote ? header : second;
      throw TagjoinException.unfitData(
          "%s: This line and line %d both look like the header. This one has %s, and that one %s."
              + " %s to use this one, or %s to use that.",
          file.line(likelier.line()),
          other.line(),
          Message.values(likelier.cells()),
          Message.values(other.cells()),
          SettingChange.ofTable("skip_lines", likelier.line() - 1).after("Set"),
          SettingChange.ofTable("skip_lines", other.line() - 1).alone());
    }
  }

  /**
   * Refuses a header in which the job names only numbers. A user may mean the first column by "--on
   * 1", which would match the first row of a file with no header.
   */
  void refuseNumberAsName(TextRecord header) {
    List<String> named = header.cells().stream().filter(expected::has).toList();
    if (!named.isEmpty() && named.stream().allMatch(Cells::isNumberOrDate)) {
      throw TagjoinException.unfitData(
          "%s: The header may be missing: this line looks like data (%s), and the job names only"
              + " numbers in it. A job refers to columns by name, not by position. If the file has"
              + " no header, %s. If this is its header, %s.",
          file.line(header.line()),
          Message.values(header.cells()),
          SettingChange.ofNames(header.cells().size())
              .inPlaceOf("name the columns under the table's 'columns'"),
          SettingChange.ofTable("skip_lines", header.line() - 1).after("set"));
    }
  }

  void refuseMissingHeader(TextRecord header) {
    if (expected.in(header.cells()) == 0
        && !expected.nearlyIn(header.cells())
        && header.cells().stream().anyMatch(Cells::isNumberOrDate)) {
      throw TagjoinException.unfitData(
          "%s: The header is missing: this line looks like data (%s) and names none of the job's"
              + " columns. Add the header, or %s.",
          file.line(header.line()),
          Message.values(header.cells()),
          SettingChange.ofNames(header.cells().size())
              .inPlaceOf("name the columns under the table's 'columns'"));
    }
  }

  void refuseUnexpectedHeader(List<TextRecord> rows) {
    if (rows.isEmpty() || Objects.equals(table.csv().skipLines(), 0)) {
      return;
    }
    ExpectedNames declared = ExpectedNames.of(table.columns().stream());
    TextRecord first = rows.get(0);
    boolean named = 2 * declared.in(first.cells()) > table.columns().size();
    if (named
        || (first.filledCells() == table.columns().size() && wordsAboveNumbersOrDates(rows) > 0)) {
      throw TagjoinException.unfitData(
          "%s: This line looks like a header, but the table declares 'columns'. Remove 'columns',"
              + " or %s to drop the line. If it is data, %s.",
          file.line(first.line()),
          SettingChange.ofTable("skip_lines", first.nextLine() - 1).after("set"),
          SettingChange.ofTable("skip_lines", 0).after("set"));
    }
  }

  /**
   * Looks for a first row with words, such as "kg", where the others hold numbers or dates. Over
   * one column it may be an odd value, which gets a warning. Over more, or with no value of its own
   * besides, it is refused.
   */
  Optional<Message> unitsRow(List<TextRecord> rows) {
    int columns = table.csv().firstRowIsData() != null ? 0 : wordsAboveNumbersOrDates(rows);
    if (columns > 1 || (columns == 1 && isAloneInItsRow(rows))) {
      throw TagjoinException.unfitData(
          "%s: This looks like a row of units or labels, with words above %s of numbers or"
              + " dates. To drop it, %s. If it is data, %s.",
          file.line(rows.get(0).line()),
          Phrases.count(columns, "column"),
          Cells.adviceToSkip(rows.get(0).label()),
          SettingChange.ofTable("skip_rows", "[]").after("set"));
    }
    return columns == 0
        ? Optional.empty()
        : Optional.of(
            Message.of(
                "%s: %s", file.line(rows.get(0).line()), readAsData("units", rows.get(0).label())));
  }

  /** Whether the first row has one value, where the next two have several. */
  private static boolean isAloneInItsRow(List<TextRecord> rows) {
    return rows.get(0).filledCells() == 1
        && rows.get(1).filledCells() > 1
        && rows.get(2).filledCells() > 1;
  }

  static Message readAsData(String kind, String label) {
    return Message.of(
        "This looks like a %s row, and was read as data. To drop it, %s.",
        kind, Cells.adviceToSkip(label));
  }

  /**
   * Counts the columns in which the first row has a word above numbers or dates. It is 0 if that
   * row has a number or date itself.
   */
  private int wordsAboveNumbersOrDates(List<TextRecord> rows) {
    if (rows.size() < 2 || rows.get(0).cells().stream().anyMatch(Cells::isNumberOrDate)) {
      return 0;
    }
    List<String> first = rows.get(0).cells();
    List<TextRecord> below = rows.subList(1, rows.size());
    int columns = 0;
    for (int column = 0; column < first.size(); column++) {
      List<String> values = Cells.valuesIn(below, column, table);
      boolean overNumbers = values.size() >= 2 && values.stream().allMatch(Cells::isNumberOrDate);
      columns += overNumbers && Cells.isValue(first.get(column), table) ? 1 : 0;
    }
    return columns;
  }
}
