package tagjoin.data.column;

import java.io.IOException;
import tagjoin.data.row.BlockBuilder;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;

/** Turns each batch into blocks of rows, and hands over all of them before it returns. */
public final class BatchRows implements BatchSink {
  private final RowAssembly assembly;
  private final BlockBuilder blocks;
  private final Row row = new Row();

  /** The columns at {@code leftOut} are null in every row. */
  public BatchRows(BlockSink sink, int... leftOut) {
    this.assembly = new RowAssembly(leftOut);
    this.blocks = new BlockBuilder(sink);
  }

  @Override
  public void accept(ColumnBatch batch) throws IOException {
    assembly.start(batch);
    while (assembly.next(row)) {
      blocks.accept(row);
    }
    blocks.close();
  }
}
