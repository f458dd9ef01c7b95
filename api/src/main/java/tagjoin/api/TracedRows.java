package tagjoin.api;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import tagjoin.pipeline.trace.Trace;

/** What a trace has found. The rows wait in a private folder until you close this. */
public final class TracedRows implements Closeable {
  private final Trace trace;
  private final Configuration conf;

  TracedRows(Trace trace, Configuration conf) {
    this.trace = trace;
    this.conf = conf;
  }

  /**
   * Each row after {@code _night}, {@code _fate}, {@code _table}, {@code _reason}, {@code _file}
   * and {@code _line}, the earliest night first. Its {@link Rows#notices} say what could not be
   * searched.
   */
  public Rows rows() {
    return new Rows(trace, conf);
  }

  @Override
  public void close() throws IOException {
    trace.close();
  }
}
