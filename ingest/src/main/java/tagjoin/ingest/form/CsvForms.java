package tagjoin.ingest.form;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import tagjoin.core.csv.CsvFault;
import tagjoin.core.csv.CsvReader;
import tagjoin.core.job.Compression;
import tagjoin.core.job.JobSpec;
import tagjoin.core.job.Place;
import tagjoin.core.job.TableSpec;
import tagjoin.core.message.Message;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.message.Words;
import tagjoin.core.type.Column;
import tagjoin.ingest.listing.InputFile;

/** Settles the form of a table's CSV files, each from its own head. */
public final class CsvForms {
  private static final Map<String, String> SEPARATOR_NAMES =
      Map.of(",", "commas", ";", "semicolons", "\t", "tabs", "|", "pipes");

  private final TableSpec table;
  private final Mentions mentions;

  public CsvForms(JobSpec job, TableSpec table) {
    this.table = table;
    this.mentions = Mentions.of(job, table);
  }

  public FileForm settle(FileSystem fs, InputFile file) throws IOException {
    Packaging packaging = Packaging.of(fs, file, table.csv().encoding());
    try (InputStream text = packaging.open(fs, file, 0)) {
      Head head = new Head(text, table.csv());
      Reading reading = new SeparatorChoice(file, table, mentions, head).best();
      // A fault among the first records may hide the header, and would stop the run anyway.
      head.records(reading.dialect());
      CsvFault fault = head.fault();
      if (fault != null) {
        throw CsvFaults.explain(fault, file, head.line(), packaging, table.csv().maxRecordBytes());
      }
      HeadRecord header = reading.header();
      if (!table.columns().isEmpty()) {
        return withDeclaredColumns(file, packaging, reading, head);
      }
      if (header == null) {
        throw TagjoinException.unfitData(
            "%s is empty: it does not even have a header. Fetch it again, or remove it.",
            file.name());
      }
      return withHeader(file, packaging, reading, header);
    }
  }

  private FileForm withDeclaredColumns(
      InputFile file, Packaging packaging, Reading reading, Head head) {
    int width = table.columns().size();
    checkWidth(file.line(head.line()), width);
    int recordWidth = reading.recordWidth(width, width);
    if (reading.rows().size() > 1 && reading.rowsOf(recordWidth).findAny().isEmpty()) {
      throw TagjoinException.unfitData(
          "%s: Its rows have %s, but 'columns' names %,d. Correct 'columns', or set the"
              + " 'delimiter'.",
          file.line(reading.rows().get(0).line()),
          Words.count(reading.usualWidth(1), "field"),
          width);
    }
    OddRows.refuseUnexpectedHeader(file, table, reading.rowsOf(recordWidth).toList());
    CsvLayout layout =
        new CsvLayout(packaging, reading.dialect(), recordWidth, width, List.of(), false, null);
    List<Message> warnings =
        reading.rows().isEmpty() ? List.of(Message.of("%s is empty.", file.name())) : List.of();
    return new FileForm(
        file,
        layout,
        table.columns().stream().map(Column::string).toList(),
        0,
        head.offset(),
        head.line(),
        describe(layout, "no header"),
        warnings);
  }

  private FileForm withHeader(
      InputFile file, Packaging packaging, Reading reading, HeadRecord header) {
    Place place = file.line(header.line());
    if (header.width() == CsvReader.MALFORMED) {
      throw TagjoinException.unfitData(
          "%s: The header has text after a closing quote. Mend it, or set quote: none.", place);
    }
    checkWidth(place, header.cells().isEmpty() ? header.width() : header.filledWidth());
    OddRows.refuseMissingHeader(file, header, mentions);
    OddRows.refuseRowAboveHeader(file, reading, header);
    if (table.csv().skipLines() == null) {
      OddRows.refuseSecondHeader(file, reading, header, mentions);
    }

    int recordWidth = reading.recordWidth(header.filledWidth(), header.width());
    int filledWidth = Math.max(header.filledWidth(), reading.filledWidth(recordWidth));
    int firstField = filledWidth > 1 && isRowIndex(header, reading.rowsOf(recordWidth)) ? 1 : 0;
    List<String> names = HeaderNames.of(place, header.cells().subList(0, filledWidth));
    CsvLayout layout =
        new CsvLayout(
            packaging,
            reading.dialect(),
            recordWidth,
            filledWidth,
            header.cells().subList(0, filledWidth),
            !reading.rows().isEmpty()
                && reading.rows().stream().allMatch(row -> row.width() == recordWidth + 1),
            null);
    return new FileForm(
        file,
        layout,
        names.stream().skip(firstField).map(Column::string).toList(),
        firstField,
        header.nextOffset(),
        header.nextLine(),
        describe(
            layout,
            "header on line "
                + header.line()
                + (firstField == 1 ? ", nameless index column dropped" : "")),
        warnings(file, reading, header, recordWidth));
  }

  /**
   * pandas and R number the rows in a first column with no name. Other numbers there, such as
   * years, are data.
   */
  private boolean isRowIndex(HeadRecord header, Stream<HeadRecord> rows) {
    List<String> first = rows.map(row -> row.cells().get(0)).toList();
    IntPredicate countsFrom =
        start ->
            IntStream.range(0, first.size())
                .allMatch(i -> first.get(i).equals(Integer.toString(start + i)));
    return header.cells().get(0).isBlank()
        && !mentions.has(HeaderNames.forNameless(0))
        && IntStream.of(0, 1).anyMatch(countsFrom);
  }

  private List<Message> warnings(
      InputFile file, Reading reading, HeadRecord header, int recordWidth) {
    List<Message> warnings = new ArrayList<>();
    OddRows.unitsRow(file, table, reading.rows()).ifPresent(warnings::add);
    if (recordWidth > header.width() && reading.dialect().delimiter().equals(",")) {
      warnings.add(
          Message.of(
              "%s: The rows have more commas than the header. That was read as a comma at the end"
                  + " of each row; if a value holds one, as in 3,50, it needs quotes.",
              file.line(header.nextLine())));
    }
    return warnings;
  }

  private void checkWidth(Place place, int columns) {
    if (columns > table.csv().maxColumns()) {
      throw TagjoinException.unfitData(
          "%s: %,d columns are more than the limit of %,d. If that is right, raise the table's"
              + " max_columns.",
          place, columns, table.csv().maxColumns());
    }
  }

  private static String describe(CsvLayout layout, String header) {
    String delimiter = layout.dialect().delimiter();
    Compression compression = layout.packaging().compression();
    return (compression == Compression.NONE ? "" : compression + ", ")
        + layout.packaging().encoding()
        + ", "
        + (layout.recordWidth() == 1
            ? "one column"
            : SEPARATOR_NAMES.getOrDefault(delimiter, "separator " + Words.quoted(delimiter)))
        + (layout.dialect().padded() ? " with a space after" : "")
        + (layout.recordWidth() > layout.filledWidth() ? ", also at the end of each row" : "")
        + ", "
        + header;
  }
}
