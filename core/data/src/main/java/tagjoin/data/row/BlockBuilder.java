package tagjoin.data.row;

import java.io.IOException;
import tagjoin.data.bytes.Bytes;

/**
 * Gathers rows into packed {@link Block}s, and gives each full block to a sink. A row that comes in
 * two parts gets the origin of the first.
 */
public final class BlockBuilder implements ResultWriter {
  /** The default block size. A sink in the same task finds so small a block in the L1 cache. */
  private static final int SMALL = 24 << 10;

  private final BlockSink blocks;
  private final int blockBytes;
  private final Bytes block = new Bytes();

  public BlockBuilder(BlockSink blocks) {
    this(blocks, SMALL);
  }

  public BlockBuilder(BlockSink blocks, int blockBytes) {
    this.blocks = blocks;
    this.blockBytes = blockBytes;
  }

  @Override
  public void accept(Row row) throws IOException {
    Block.pack(block, row, 0);
    if (block.length() >= blockBytes) {
      emitBlock();
    }
  }

  @Override
  public void accept(Row first, Row second) throws IOException {
    Block.pack(block, first, second.length());
    second.copyTo(block);
    if (block.length() >= blockBytes) {
      emitBlock();
    }
  }

  @Override
  public void close() throws IOException {
    if (block.length() > 0) {
      emitBlock();
    }
  }

  private void emitBlock() throws IOException {
    blocks.accept(block);
    block.release();
  }
}
