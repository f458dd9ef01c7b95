package tagjoin.formats.csv;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;

/** Turns one record into a row with commons-csv. A parser that has thrown is never used again. */
public final class LibraryDecoder {

  private final CSVFormat format;

  public LibraryDecoder(Dialect dialect) {
    format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(dialect.delimiter() + (dialect.padded() ? " " : ""))
            .setQuote(dialect.quote().isEmpty() ? null : dialect.quote().charAt(0))
            .get();
  }

  /** Decodes {@code record}, which has no line end after it, and returns the number of fields. */
  public int decode(String record, Bytes row) {
    row.clear();
    List<CSVRecord> records;
    try (CSVParser parser = CSVParser.parse(record + "\n", format)) {
      records = parser.getRecords();
    } catch (IOException | UncheckedIOException malformed) {
      return CsvReader.MALFORMED;
    }
    if (records.size() != 1) {
      return CsvReader.MALFORMED;
    }
    for (String value : records.get(0)) {
      Fields.add(row, value.isEmpty() ? null : value);
    }
    return records.get(0).size();
  }
}
