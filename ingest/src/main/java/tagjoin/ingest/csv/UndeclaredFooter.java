package tagjoin.ingest.csv;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.data.text.Texts;
import tagjoin.ingest.footer.FooterWords;
import tagjoin.ingest.scan.ExpectedNames;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.text.Text;
import tagjoin.ingest.text.TextRecord;
import tagjoin.ingest.text.TextSplitReader;
import tagjoin.plan.result.RecordMessage;
import tagjoin.spec.TableSettings;

/**
 * Detects a footer that the table does not declare. A false alarm stops a nightly run, so one of
 * these must be true:
 *
 * <ul>
 *   <li>One of the last six rows has a footer's word, such as Total, in a column of numbers or
 *       dates.
 *   <li>One of them has such a word, and the sum of the rows above.
 *   <li>One of them says Total, and either leaves empty a column that is otherwise filled or has
 *       nearly the sum of many rows. The sum need not be exact, because a total matters most in a
 *       file that has lost rows.
 *   <li>The last row differs from the others, and has the sum of several of them.
 *   <li>The last rows are {@link ClosingNotes}.
 *   <li>Lines of another shape follow a blank line: notes, or a second table.
 * </ul>
 */
final class UndeclaredFooter {

  private static final int LAST_FOR_A_WARNING = 4;
  private static final Message NO_FOOTER = SettingChange.ofTable("footer", "none").after("set");

  private final Text text;
  private final CsvLayout layout;
  private final RowProfile profile;
  private final FileSplit split;
  private final RecordRouter router;
  private final TableSettings table;
  private final Set<String> skipRows;
  private final ExpectedNames header;
  private @Nullable TotalsAbove totals;
  private boolean blocked;

  UndeclaredFooter(Text text, CsvLayout layout, FileSplit split, RecordRouter router) {
    this.text = text;
    this.layout = layout;
    this.profile = layout.profile();
    this.split = split;
    this.router = router;
    this.table = router.scan().settings();
    this.skipRows = Cells.skipRows(table);
    this.header =
        ExpectedNames.of(layout.header().stream().filter(name -> !Texts.tidy(name).isEmpty()));
  }

  private boolean isWanted() {
    return table.footer() == null && !layout.isOurOwn();
  }

  /**
   * Looks for a second table's header after a blank line. That table may be too long for {@link
   * #atEnd} to see its start.
   */
  void afterBlank(TextRecord record) {
    if (isWanted()
        && !profile.spaced()
        && !skipRows.contains(record.label())
        && isAHeader(record)) {
      block(
          record,
          Message.of(
              "A second table seems to start here, after a blank line, and would be read as rows of"
                  + " the first. Put it in a file of its own. If it is data, %s.",
              NO_FOOTER));
    }
  }

  void atEnd(List<TextRecord> all, boolean firstFollowsBlank) throws IOException {
    boolean declinedAll = table.footer() != null && table.footerLines().isEmpty();
    if (declinedAll || layout.isOurOwn()) {
      return;
    }
    for (int i = 0; isWanted() && i < all.size(); i++) {
      List<TextRecord> rest = all.subList(i, all.size());
      boolean apart =
          (i == 0 ? firstFollowsBlank : all.get(i).isApartFrom(all.get(i - 1)))
              && !profile.spaced();
      boolean notes = ClosingNotes.areAllOf(rest, apart, layout);
      if (!skipRows.contains(all.get(i).label())
          && (notes
              || (apart && hasAnotherShape(rest))
              || (rest.size() <= TextSplitReader.LAST_RECORDS && hasAFootersWord(all.get(i)))
              || (rest.size() == 1 && isABareSum(all.get(i))))) {
        block(all.get(i), notes ? footerAdvice(rest) : advice(rest));
        return;
      }
      if (totals != null) {
        totals.add(all.get(i));
      }
    }
    for (int i = all.size() - 1; i >= Math.max(0, all.size() - LAST_FOR_A_WARNING); i--) {
      TextRecord record = all.get(i);
      if (record.width() == layout.recordWidth()
          && FooterWords.isTotalsLabel(record.label())
          && !skipRows.contains(record.label())) {
        router.warn(split.origin(record.line()), HeaderChecks.readAsData("totals", record.label()));
        return;
      }
    }
  }

  /** Null if the table has a footer, or has been told of one already. */
  @Nullable Message adviceForTrailer(TextRecord last) throws IOException {
    if (!isWanted() || blocked) {
      return null;
    }
    TotalsAbove above =
        new TotalsAbove(text, layout, split.fileScan().range().start(), last, router);
    return Message.of(
        "The last line looks like a trailer record. %s",
        FooterAdvice.ofTrailer(last, above, layout.dialect()));
  }

  private boolean hasAnotherShape(List<TextRecord> rest) {
    return isAHeader(rest.get(0))
        || (isANote(rest.get(0))
            && rest.stream()
                .allMatch(
                    record ->
                        isANote(record)
                            || !profile.wordsForNumbersOrDates(record, table).isEmpty()));
  }

  /**
   * Whether a record looks like another table's header. One word in a column of numbers is not
   * enough without a second sign.
   */
  private boolean isAHeader(TextRecord record) {
    int words = profile.wordsForNumbersOrDates(record, table).size();
    long names = header.in(record.cells());
    boolean sameAgain = names == record.filledCells();
    return record.filledCells() > 1
        && !sameAgain
        && record.cells().stream().noneMatch(Cells::isNumberOrDate)
        && (words > 1
            || (words == 1
                && (names > 0
                    || record.width() != layout.recordWidth()
                    || record.cells().stream().anyMatch(FooterWords::areIn))));
  }

  private boolean isANote(TextRecord record) {
    if (Cells.isNumberOrDate(record.label())) {
      return false;
    }
    boolean prose = record.label().contains(" ");
    List<String> words = profile.wordsForNumbersOrDates(record, table);
    return record.width() != layout.recordWidth()
        || (record.filledCells() == 1 && !profile.sparse() && (prose || !words.isEmpty()))
        || words.stream()
            .anyMatch(value -> value.strip().contains(" ") || value.strip().endsWith(":"));
  }

  private boolean hasAFootersWord(TextRecord record) throws IOException {
    if (profile.wordsForNumbersOrDates(record, table).stream().anyMatch(FooterWords::areIn)) {
      return true;
    }
    if (record.cells().stream().noneMatch(FooterWords::isLabel)
        || record.cells().stream().noneMatch(Cells::isNumberOrDate)) {
      return false;
    }
    return totalsAbove(record).areIn(record, 2)
        || (record.cells().stream().anyMatch(FooterWords::isTotalsLabel)
            && (profile.hasAGap(record) || totalsAbove(record).areNearlyIn(record)));
  }

  /**
   * Whether the last record is a sum with no label, as AutoSum leaves it, or with only a code such
   * as T.
   */
  private boolean isABareSum(TextRecord last) throws IOException {
    return (profile.hasAGap(last) || !profile.wordsForNumbersOrDates(last, table).isEmpty())
        && last.cells().stream().anyMatch(Cells::isNumberOrDate)
        && totalsAbove(last).areIn(last, 3);
  }

  private Message advice(List<TextRecord> rest) throws IOException {
    TextRecord first = rest.get(0);
    TextRecord last = rest.get(rest.size() - 1);
    boolean rowsFollow =
        rest.size() > 1
            && !isAHeader(first)
            && !profile.numberOrDateFields().isEmpty()
            && last.width() == layout.recordWidth()
            && profile.numberOrDateFields().stream()
                .map(last.cells()::get)
                .allMatch(Cells::isNumberOrDate)
            && !FooterWords.areIn(last.label())
            && !Cells.isNumberOrDate(first.label());
    if (rowsFollow) {
      return Message.of(
          "This looks like a total among the rows, and would be read as one of them. To drop it,"
              + " %s. If it is data, %s.",
          Cells.adviceToSkip(first.label()), NO_FOOTER);
    }
    return footerAdvice(rest);
  }

  private Message footerAdvice(List<TextRecord> rest) throws IOException {
    return Message.of(
        "From here on, this looks like a footer, and would be read as rows. %s If it is data, %s.",
        FooterAdvice.of(rest, totalsAbove(rest.get(0)), layout.dialect()), NO_FOOTER);
  }

  /**
   * The totals above a record. The file is read only once: {@link #atEnd} adds each later record as
   * it proves to be a row.
   */
  private TotalsAbove totalsAbove(TextRecord record) throws IOException {
    if (totals == null) {
      totals = new TotalsAbove(text, layout, split.fileScan().range().start(), record, router);
    }
    return totals;
  }

  private void block(TextRecord first, Message why) {
    blocked = true;
    router.footer().undeclared(new RecordMessage(split.origin(first.line()), why));
  }
}
