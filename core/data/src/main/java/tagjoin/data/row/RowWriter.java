package tagjoin.data.row;

import java.io.Closeable;
import java.io.IOException;

/** A sink that may buffer rows. All of them are written once it is closed. */
public interface RowWriter extends RowSink, Closeable {
  /** Wraps a sink that buffers nothing, and so needs no closing. */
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
