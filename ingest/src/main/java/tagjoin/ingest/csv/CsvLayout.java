package tagjoin.ingest.csv;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.core.csv.Dialect;
import tagjoin.core.receipt.ReceiptFormat;

/**
 * How the records of a CSV text are written. Many files share one.
 *
 * @param recordWidth how many fields a record has
 * @param filledWidth how many of them may hold a value; the rest come from separators at its end
 * @param firstField the one that holds the first column: 1 after a nameless index, else 0
 * @param header the header's cells, for noticing it again further down; none if there is no header
 * @param headerIsOneShort whether every row in the head has one field more than the header
 * @param receipt null unless tagjoin wrote the file as a receipt
 */
public record CsvLayout(
    Dialect dialect,
    int recordWidth,
    int filledWidth,
    int firstField,
    List<String> header,
    boolean headerIsOneShort,
    UsualRow usual,
    @Nullable ReceiptFormat receipt) {}
