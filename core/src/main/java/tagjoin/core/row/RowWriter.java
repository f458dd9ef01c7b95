package tagjoin.core.row;

import java.io.Closeable;

/** A sink whose rows are complete once it is closed. */
public interface RowWriter extends RowSink, Closeable {}
