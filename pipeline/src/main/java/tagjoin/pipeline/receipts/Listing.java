package tagjoin.pipeline.receipts;

import java.io.IOException;
import java.util.List;
import tagjoin.common.message.Phrases;
import tagjoin.data.row.RowSink;

/**
 * A table with a header, which can be printed or exported: an output's parts, a receipt, or the
 * changes that {@code diff} found.
 */
public interface Listing {
  List<String> header();

  long rows();

  /** What a person should know about these rows. */
  default List<String> notices() {
    return List.of();
  }

  void read(RowSink sink) throws IOException;

  /**
   * Returns how a message refers to a row. {@code number} is its position in {@link #read}, from 1.
   */
  default String placeOf(List<String> row, long number) {
    return "Row " + Phrases.number(number);
  }
}
