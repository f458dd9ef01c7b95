package tagjoin.data.row;

import java.io.IOException;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import tagjoin.data.bytes.Bytes;

/** Steps through the rows of some {@link Block}s, for a reader that merges several streams. */
public final class RowCursor {
  private final IOSupplier<Optional<Bytes>> blocks;
  private final Row row = new Row();
  private Bytes block = new Bytes(0);
  private int next;

  /** {@code blocks} gives nothing after the last. */
  public RowCursor(IOSupplier<Optional<Bytes>> blocks) {
    this.blocks = blocks;
  }

  /** Moves to the next row, or returns false at the end. */
  public boolean next() throws IOException {
    while (next >= block.length()) {
      Optional<Bytes> another = blocks.get();
      if (another.isEmpty()) {
        return false;
      }
      block = another.get();
      next = 0;
    }
    next = Block.read(block.array(), next, row).end();
    return true;
  }

  /** The current row, which is valid until {@link #next} is called. */
  public Row row() {
    return row;
  }
}
