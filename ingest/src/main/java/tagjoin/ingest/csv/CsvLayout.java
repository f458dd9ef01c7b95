package tagjoin.ingest.csv;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.formats.csv.Dialect;
import tagjoin.formats.receipt.ReceiptFormat;

/**
 * How the records of a CSV text are written. Many files share one.
 *
 * @param recordWidth how many fields a record has
 * @param filledWidth how many of them may hold a value; the rest come from separators at its end
 * @param firstField the one that holds the first column: 1 after a nameless index, else 0
 * @param header the header's cells, for noticing it again further down; none if there is no header
 * @param headerWidth how many fields the header has, with any empty ones at its end
 * @param headerIsOneShort whether every row in the sample has one field more than the header
 * @param receipt null unless tagjoin wrote the file as a receipt
 * @param nullText null unless tagjoin wrote it as a part; then the output's {@code null_text}
 * @param guards whether {@code show --to} put apostrophes before some values
 */
public record CsvLayout(
    Dialect dialect,
    int recordWidth,
    int filledWidth,
    int firstField,
    List<String> header,
    int headerWidth,
    boolean headerIsOneShort,
    RowProfile profile,
    @Nullable ReceiptFormat receipt,
    @Nullable String nullText,
    FormulaGuards guards) {
  /** For a receipt or a part, in which every record is a row. */
  static CsvLayout ofOurOwn(
      char delimiter,
      int width,
      int firstField,
      @Nullable ReceiptFormat receipt,
      @Nullable String nullText) {
    return new CsvLayout(
        Dialect.of(delimiter),
        width,
        width,
        firstField,
        List.of(),
        width,
        false,
        RowProfile.UNKNOWN,
        receipt,
        nullText,
        FormulaGuards.ABSENT);
  }

  CsvLayout with(FormulaGuards newGuards) {
    return new CsvLayout(
        dialect,
        recordWidth,
        filledWidth,
        firstField,
        header,
        headerWidth,
        headerIsOneShort,
        profile,
        receipt,
        nullText,
        newGuards);
  }

  boolean isOurOwn() {
    return receipt != null || nullText != null;
  }

  /** Under a header that ends in a separator, a row may end in one or not. */
  boolean allows(int width) {
    return width == recordWidth
        || (headerWidth > filledWidth
            && width >= filledWidth
            && width <= Math.max(headerWidth, recordWidth));
  }
}
