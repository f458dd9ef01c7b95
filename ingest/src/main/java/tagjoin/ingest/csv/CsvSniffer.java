package tagjoin.ingest.csv;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.csv.CsvFault;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.csv.Dialect;
import tagjoin.ingest.scan.ExpectedNames;
import tagjoin.ingest.scan.HeaderNames;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.SourceFile;
import tagjoin.ingest.text.CsvFaults;
import tagjoin.ingest.text.Text;
import tagjoin.ingest.text.TextRecord;
import tagjoin.spec.TableSettings;

/**
 * Infers the dialect, header and layout of a CSV text from its first records.
 *
 * <ol>
 *   <li>{@link TextSample} reads the start of the text.
 *   <li>{@link SeparatorChoice} parses it with each separator, and keeps the best result.
 *   <li>{@link HeaderChecks} refuses a header that is in doubt.
 *   <li>The rows under the header give the {@link CsvLayout} and its {@link RowProfile}.
 * </ol>
 */
public final class CsvSniffer {
  private final SourceFile file;
  private final TableSettings table;
  private final ExpectedNames expected;
  private final HeaderChecks checks;

  public CsvSniffer(SourceFile file, TableFormat.Context context) {
    this.file = file;
    this.table = context.settings();
    this.expected = context.expected();
    this.checks = new HeaderChecks(file, table, expected);
  }

  /** Sniffs a text. {@code known} is its dialect, or null to infer that too. */
  public SniffedCsv sniff(Text text, @Nullable Dialect known) throws IOException {
    try (InputStream in = text.open(0)) {
      TextSample sample = new TextSample(in, table);
      SeparatorChoice choice = new SeparatorChoice(file, table, expected, sample);
      CandidateDialect chosen = known == null ? choice.best() : choice.only(known);
      // A fault among the first records may hide the header, and would stop the run anyway.
      sample.records(chosen.dialect());
      CsvFault fault = sample.fault();
      if (fault != null) {
        throw TagjoinException.unfitData(
            "%s: %s",
            file.line(sample.line() + fault.line()),
            CsvFaults.explain(fault, table.csv().maxRecordBytes()));
      }
      TextRecord header = chosen.header();
      if (!table.columns().isEmpty()) {
        return withDeclaredColumns(chosen, sample);
      }
      if (header == null) {
        throw TagjoinException.unfitData(
            "%s is empty: it does not even have a header. Fetch it again, remove it, or give it a"
                + " header if it has no rows.",
            file.name());
      }
      return withHeader(chosen, header);
    }
  }

  private SniffedCsv withDeclaredColumns(CandidateDialect chosen, TextSample sample) {
    int width = table.columns().size();
    HeaderNames.checkCount(file.line(sample.line()), width, table.csv());
    int recordWidth = chosen.recordWidth(width, width);
    if (chosen.rows().size() > 1 && chosen.rowsOf(recordWidth).findAny().isEmpty()) {
      throw TagjoinException.unfitData(
          "%s: Its rows have %s, but 'columns' names %,d. Correct 'columns', or %s.",
          file.line(chosen.rows().get(0).line()),
          Phrases.count(chosen.commonestWidth(1), "field"),
          width,
          SettingChange.ofTable("delimiter", "SEPARATOR").inPlaceOf("set the 'delimiter'"));
    }
    checks.refuseUnexpectedHeader(chosen.rowsOf(recordWidth).toList());
    return new SniffedCsv(
        new CsvLayout(
            chosen.dialect(),
            recordWidth,
            width,
            0,
            List.of(),
            width,
            false,
            RowProfile.of(chosen.rows(), recordWidth, table),
            null,
            null,
            FormulaGuards.ABSENT),
        table.columns(),
        sample.offset(),
        sample.line(),
        "no header",
        chosen.rows().isEmpty() ? List.of(Message.of("%s is empty.", file.name())) : List.of());
  }

  private SniffedCsv withHeader(CandidateDialect chosen, TextRecord header) {
    FileLine place = file.line(header.line());
    if (header.width() == CsvReader.MALFORMED) {
      throw TagjoinException.unfitData(
          "%s: The header has text after a closing quote. Fix the header, or %s.",
          place, SettingChange.ofTable("quote", "none").after("set"));
    }
    HeaderNames.checkCount(
        place, header.cells().isEmpty() ? header.width() : header.filledWidth(), table.csv());
    checks.refuseMissingHeader(header);
    if (table.csv().skipLines() == null) {
      checks.refuseSecondHeader(chosen, header);
      checks.refuseNumberAsName(header);
    }
    checks.refuseRowAboveHeader(chosen, header);
    int recordWidth = chosen.recordWidth(header.filledWidth(), header.width());
    int filledWidth = Math.max(header.filledWidth(), chosen.filledWidth(recordWidth));
    int firstField = filledWidth > 1 && isRowIndex(header, chosen.rowsOf(recordWidth)) ? 1 : 0;
    List<String> cells = header.cells().subList(0, filledWidth);
    boolean oneShort =
        !chosen.rows().isEmpty()
            && chosen.rows().stream().allMatch(row -> row.width() == recordWidth + 1);
    Optional<Message> units =
        checks.unitsRow(RowProfile.ofTheTable(chosen.rows(), recordWidth, table));
    RowProfile profile =
        RowProfile.of(
            chosen.rows().subList(units.isPresent() ? 1 : 0, chosen.rows().size()),
            recordWidth,
            table);
    return new SniffedCsv(
        new CsvLayout(
            chosen.dialect(),
            recordWidth,
            filledWidth,
            firstField,
            cells,
            header.width(),
            oneShort,
            profile,
            null,
            null,
            FormulaGuards.ABSENT),
        HeaderNames.of(place, cells).subList(firstField, filledWidth),
        header.nextOffset(),
        header.nextLine(),
        "header on line "
            + header.line()
            + (firstField == 1 ? ", nameless index column dropped" : ""),
        Stream.concat(units.stream(), commaMore(chosen, header, recordWidth).stream()).toList());
  }

  /**
   * pandas and R number the rows in a first column with no name. Other numbers there, such as
   * years, are data.
   */
  private boolean isRowIndex(TextRecord header, Stream<TextRecord> rows) {
    List<String> first = rows.map(row -> row.cells().get(0)).toList();
    IntPredicate countsFrom =
        start ->
            IntStream.range(0, first.size())
                .allMatch(i -> first.get(i).equals(Integer.toString(start + i)));
    return header.cells().get(0).isBlank()
        && !expected.has(HeaderNames.forNameless(0))
        && IntStream.of(0, 1).anyMatch(countsFrom);
  }

  private Optional<Message> commaMore(CandidateDialect chosen, TextRecord header, int recordWidth) {
    return recordWidth > header.width() && chosen.dialect().delimiter().equals(",")
        ? Optional.of(
            Message.of(
                "%s: The rows have more commas than the header. That was read as a comma at the end"
                    + " of each row; if a value holds one, as in 3,50, it needs quotes.",
                file.line(header.nextLine())))
        : Optional.empty();
  }
}
