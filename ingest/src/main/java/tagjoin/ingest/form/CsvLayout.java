package tagjoin.ingest.form;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.core.csv.Dialect;
import tagjoin.core.receipt.ReceiptFormat;

/**
 * How the records of a CSV file are written. Many files share one.
 *
 * @param recordWidth how many fields a record has
 * @param filledWidth how many of them may hold a value; the rest come from separators at its end
 * @param header the header's cells, for noticing it again further down; none if there is no header
 * @param headerIsOneShort whether every row in the head has one field more than the header
 * @param receipt null unless tagjoin wrote the file as a receipt
 */
public record CsvLayout(
    Packaging packaging,
    Dialect dialect,
    int recordWidth,
    int filledWidth,
    List<String> header,
    boolean headerIsOneShort,
    @Nullable ReceiptFormat receipt) {
  /** Whether a task can start in the middle of the file. */
  public boolean isSplittable() {
    return packaging.isSeekable() && dialect.isSimple() && !dialect.padded();
  }
}
