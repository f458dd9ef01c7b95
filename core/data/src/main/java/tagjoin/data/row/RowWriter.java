package tagjoin.data.row;

import java.io.Closeable;
import java.io.IOException;

/** A sink whose rows are complete once it is closed. */
public interface RowWriter extends RowSink, Closeable {
  /** For a sink that holds nothing back. */
  static RowWriter of(RowSink sink) {
    return new RowWriter() {
      @Override
      public void accept(Row row) throws IOException {
        sink.accept(row);
      }

      @Override
      public void close() {}
    };
  }
}
