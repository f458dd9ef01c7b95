package tagjoin.ingest.csv;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import tagjoin.ingest.text.TextRecord;

/**
 * Recognises notes under a spreadsheet's table, such as "Source: our books". They are as wide as
 * the rows, both in the sheet and in CSV saved from it, so only their words set them apart.
 */
final class ClosingNotes {
  /** "Notes", "Source: our books", "* provisional". */
  private static final Pattern ANNOUNCED =
      Pattern.compile(
          "(?is)(foot)?notes?|((foot)?notes?|(data )?sources?)( \\d+)? ?:.*|[*†©]+ ?\\p{L}.* .*");

  /** "Checked daily" and "Confidential", but no odd id such as "A17" or "n/a". */
  private static final Pattern PROSE = Pattern.compile("(?s).* .*|\\p{Lu}\\p{L}{7,}");

  private static final int SPACES_IN_A_SENTENCE = 4;

  private ClosingNotes() {}

  /** {@code rest} reaches to the text's end. {@code apart} tells that a blank line is above it. */
  static boolean areAllOf(List<TextRecord> rest, boolean apart, CsvLayout layout) {
    TextRecord first = rest.get(0);
    if (first.filledCells() != 1
        || first.width() != layout.recordWidth()
        || Cells.isNumberOrDate(first.label())) {
      return false;
    }
    boolean announced = ANNOUNCED.matcher(first.label()).matches();
    if (announced && apart) {
      return true;
    }
    boolean sentence =
        (apart && StringUtils.countMatches(first.label(), ' ') >= SPACES_IN_A_SENTENCE)
            || (PROSE.matcher(first.label()).matches() && isInNumberOrDateColumn(first, layout));
    return layout.filledWidth() > 1
        && (announced || (sentence && (apart || !layout.profile().sparse())))
        && rest.stream().allMatch(record -> record.filledCells() == 1);
  }

  private static boolean isInNumberOrDateColumn(TextRecord record, CsvLayout layout) {
    return layout.profile().numberOrDateFields().contains(record.filledWidth() - 1);
  }
}
