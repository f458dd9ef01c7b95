package tagjoin.ingest.csv;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Fields;
import tagjoin.data.row.NullValues;
import tagjoin.data.row.Row;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.receipt.FormulaGuard;
import tagjoin.formats.receipt.ReceiptFormat;

/**
 * Restores the original values of a record that tagjoin wrote, by undoing its null text, a
 * receipt's escapes and its formula guards.
 */
final class WrittenValues {
  private final CsvLayout layout;
  private final NullValues nulls;
  private final @Nullable CSVFormat tellingNulls;
  private final Row record = new Row();

  WrittenValues(CsvLayout layout) {
    String nullText = Objects.requireNonNullElse(layout.nullText(), "");
    this.layout = layout;
    this.nulls = new NullValues(nullText.isEmpty() ? List.of() : List.of(nullText));
    // In this mode, the text for null is a value where it has quotes.
    this.tellingNulls =
        nullText.isEmpty()
            ? null
            : CSVFormat.RFC4180
                .builder()
                .setDelimiter(layout.dialect().delimiter())
                .setNullString(nullText)
                .setQuoteMode(QuoteMode.ALL_NON_NULL)
                .get();
  }

  /** The reader's record, which must be well formed. Any other writer's is given as it is. */
  Row of(CsvReader reader, long origin) throws IOException {
    ReceiptFormat receipt = layout.receipt();
    if (receipt != null) {
      receipt.restore(reader);
    }
    record.view(reader.fields(), origin);
    if (layout.guards() == FormulaGuards.PRESENT && reader.contains('\'')) {
      return FormulaGuard.changeEach(record, FormulaGuard::remove);
    }
    if (tellingNulls == null) {
      return record;
    }
    if (!reader.contains('"')
        || !reader.text().contains('"' + tellingNulls.getNullString() + '"')) {
      return nulls.clear(record);
    }
    reader.fields().clear();
    try (CSVParser parser = CSVParser.parse(reader.text(), tellingNulls)) {
      parser
          .iterator()
          .next()
          .forEach(value -> Fields.add(reader.fields(), "".equals(value) ? null : value));
    }
    return record.view(reader.fields(), origin);
  }
}
