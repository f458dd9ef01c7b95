package tagjoin.formats.receipt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.QuoteMode;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.formats.csv.CsvParts;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.csv.Dialect;
import tagjoin.storage.RetryingInput;

/** How a receipt file holds its values. In every format it is CSV with a header. */
public enum ReceiptFormat {
  /** Format 1, whose values went through {@link FormulaGuard}. */
  GUARDED,
  VERBATIM;

  public static final String GUARD_REMOVED =
      "These receipts are of format 1, which put an apostrophe before values such as =1+1. That"
          + " apostrophe was removed, even where the input itself had one.";

  private static final Pattern VERBATIM_NAME = Pattern.compile("_part-\\d+\\.txt");
  private static final Pattern GUARDED_PATH =
      Pattern.compile("/(_unmatched/[^/]+/(left|right)|_rejected/[^/]+)/part-\\d+\\.csv$");
  private static final String HEADER_START = String.join(",", Receipts.LEADING_COLUMNS) + ",";

  /** How the header of a receipt of differing cells ends. It starts with the key's columns. */
  private static final String HEADER_END = String.join(",", Receipts.CELL_COLUMNS) + "\n";

  private static final int LONGEST_HEADER = 1 << 14;

  /** In this mode an empty field is null, and one in quotes is the empty string. */
  private static final CSVFormat TELLING_NULLS =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();

  /**
   * The format of a file, or empty unless both its name and its first bytes are those of a receipt.
   */
  public static Optional<ReceiptFormat> of(FileSystem fs, Path file) throws IOException {
    boolean verbatim = VERBATIM_NAME.matcher(file.getName()).matches();
    if (!verbatim && !GUARDED_PATH.matcher(file.toUri().getPath()).find()) {
      return Optional.empty();
    }
    try (InputStream in = RetryingInput.open(fs, file)) {
      String start = new String(in.readNBytes(LONGEST_HEADER), UTF_8);
      return start.startsWith(HEADER_START) || (verbatim && start.contains(HEADER_END))
          ? Optional.of(verbatim ? VERBATIM : GUARDED)
          : Optional.empty();
    }
  }

  /** The format of the receipts in an output whose report has this {@code format}. */
  public static ReceiptFormat ofVersion(int format) {
    return format == 1 ? GUARDED : VERBATIM;
  }

  public static CsvReader reader(InputStream file) {
    return new CsvReader(file, Dialect.of(','), CsvParts.LONGEST_RECORD);
  }

  /** Hands over the rows of a receipt, without its header. */
  public void readRows(InputStream file, RowSink sink) throws IOException {
    CsvReader reader = reader(file);
    Row row = new Row();
    reader.next();
    while (reader.next()) {
      restore(reader);
      sink.accept(row.view(reader.fields(), 0));
    }
  }

  /** Reads the column names from the first record. */
  public List<String> readHeader(CsvReader reader) throws IOException {
    reader.next();
    restore(reader);
    return new Row().view(reader.fields(), 0).values();
  }

  /**
   * Restores the values of the reader's current record: a quoted empty field becomes the empty
   * string, and the guard of format 1 is removed.
   */
  public void restore(CsvReader reader) throws IOException {
    if (!reader.contains('"') && this != GUARDED) {
      return;
    }
    String text = reader.text();
    if (!text.contains(",\"\"") && !(this == GUARDED && text.contains("'"))) {
      return;
    }
    reader.fields().clear();
    try (CSVParser parser = CSVParser.parse(text, TELLING_NULLS)) {
      for (String value : parser.iterator().next()) {
        boolean guarded = this == GUARDED && value != null && FormulaGuard.isGuardedOnce(value);
        Fields.add(reader.fields(), guarded ? value.substring(1) : value);
      }
    }
  }
}
