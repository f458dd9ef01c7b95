package tagjoin.formats.part;

import java.util.function.UnaryOperator;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowTraits;

/**
 * A format that stores rows as text. Validation compares the bytes of the rows that it reads back.
 */
public non-sealed interface TextFormat extends PartFormat {
  /**
   * A function that predicts how a row, or some of its fields, will come back from {@link #read}.
   * Each result is valid until the next call.
   */
  UnaryOperator<Row> asReadBack(RowTraits traits);
}
