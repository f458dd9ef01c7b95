package tagjoin.core.row;

import java.io.IOException;

/** Gathers rows into {@link Block}s. */
public final class BlockBuilder implements ResultWriter {
  /** A sink in the same task finds so small a block in the processor's nearest cache. */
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
    Block.add(block, row);
    if (block.length() >= blockBytes) {
      handOn();
    }
  }

  @Override
  public void accept(Row first, Row second) throws IOException {
    Block.add(block, first, second);
    if (block.length() >= blockBytes) {
      handOn();
    }
  }

  @Override
  public void close() throws IOException {
    if (block.length() > 0) {
      handOn();
    }
  }

  private void handOn() throws IOException {
    blocks.accept(block);
    block.release();
  }
}
