package tagjoin.pipeline.receipts;

import java.io.IOException;
import java.util.List;
import tagjoin.common.message.Phrases;
import tagjoin.data.row.RowSink;

/** Rows under a header, to be handed to a person. */
public interface Listing {
  List<String> header();

  long rows();

  /** What a person should know about these rows. */
  default List<String> notices() {
    return List.of();
  }

  void read(RowSink sink) throws IOException;

  /** What a message calls the row that {@link #read} gives as the {@code number}th, from 1. */
  default String placeOf(List<String> row, long number) {
    return "Row " + Phrases.number(number);
  }
}
