package tagjoin.ingest.csv;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tagjoin.common.json.Json;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.formats.csv.Dialect;
import tagjoin.ingest.footer.FooterWords;
import tagjoin.ingest.text.TextRecord;
import tagjoin.spec.Figure;

/**
 * Suggests a {@code footer} setting that matches a file's last lines, and that will still match on
 * nights with other numbers and dates. For "Total,1234.50" it may be "Total,{sum amount}".
 */
record FooterAdvice(TotalsAbove totals, Dialect dialect, boolean isATrailer) {
  private static final int MOST_LINES = 12;
  private static final Pattern DIGITS = Pattern.compile("\\d+(?:[-+/.,: T]\\d+)*");

  static Message of(List<TextRecord> footer, TotalsAbove totals, Dialect dialect) {
    return footer.size() > MOST_LINES
        ? Message.of("It has %,d lines, so put them in a file of their own.", footer.size())
        : new FooterAdvice(totals, dialect, false).forLines(footer);
  }

  /**
   * Advice for a trailer record such as T|3, whose number may be a row count though no word says
   * so.
   */
  static Message ofTrailer(TextRecord last, TotalsAbove totals, Dialect dialect) {
    return new FooterAdvice(totals, dialect, true).forLines(List.of(last));
  }

  private Message forLines(List<TextRecord> footer) {
    String lines =
        footer.stream().map(record -> Json.write(lineFor(record))).collect(joining(", "));
    Message setting =
        SettingChange.ofTable("footer", Message.of("[%s]", Message.ofValues(lines)))
            .after("give the table");
    if (footer.stream().anyMatch(this::isAWrongTotal)) {
      return Message.of(
          "Its total is not the sum of the rows above, so rows may be missing. To check the total"
              + " on every run, %s. To drop the footer without that check, write * in place of the"
              + " sum.",
          setting);
    }
    return Message.of(
        "To drop %sit, %s.%s",
        Figure.PATTERN.matcher(lines).find() ? "and check " : "",
        setting,
        !lines.contains("{sum ") && footer.stream().anyMatch(record -> totals.areIn(record, 2))
            ? Message.of(
                " To check its sum, first %s.",
                SettingChange.ofTable(
                        "types", "{COLUMN: {type: decimal, decimal: \",\", thousands: \".\"}}")
                    .inPlaceOf("declare the column's 'decimal' and 'thousands' under 'types'"))
            : "");
  }

  private boolean isAWrongTotal(TextRecord record) {
    return record.cells().stream().anyMatch(FooterWords::isTotalsLabel)
        && !FooterWords.speaksOfACount(record.text())
        && !totals.areIn(record, 1)
        && IntStream.range(0, record.cells().size())
            .anyMatch(field -> columnAbove(record, field).isPresent());
  }

  private Optional<String> columnAbove(TextRecord record, int field) {
    return totals
        .columnOfNumbersAt(field)
        .filter(column -> Cells.isNumberOrDate(record.cells().get(field)));
  }

  private String lineFor(TextRecord record) {
    boolean counts = isATrailer || FooterWords.speaksOfACount(record.text());
    if (record.cells().isEmpty()) {
      return general(record.text(), counts);
    }
    boolean wrong = isAWrongTotal(record);
    return IntStream.range(0, record.filledWidth())
        .mapToObj(
            field ->
                (wrong ? columnAbove(record, field) : totals.columnSummedIn(record, field))
                    .filter(column -> !(counts && isTheCount(record.cells().get(field))))
                    .map(column -> "{sum " + column + "}")
                    .orElseGet(() -> general(record.cells().get(field), counts)))
        .collect(joining(dialect.delimiter()));
  }

  private String general(String value, boolean counts) {
    String tidy = value.strip();
    if (Cells.isNumberOrDate(tidy)) {
      return counts && isTheCount(tidy) ? "{rows}" : "*";
    }
    return DIGITS
        .matcher(tidy.replaceAll("[{}\\p{Cntrl}]", "*"))
        .replaceAll(digits -> counts && isTheCount(digits.group()) ? "{rows}" : "*");
  }

  private boolean isTheCount(String digits) {
    return digits.strip().matches("0*" + totals.rows());
  }
}
