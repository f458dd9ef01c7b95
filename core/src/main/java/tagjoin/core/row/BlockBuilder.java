package tagjoin.core.row;

import java.io.IOException;

/**
 * Gathers rows into small {@link Block}s for a sink in the same task, which so finds them in the
 * processor's cache.
 */
public final class BlockBuilder implements ResultWriter {
  private static final int BYTES = 24 << 10;

  private final BlockSink blocks;
  private final Bytes block = new Bytes();

  public BlockBuilder(BlockSink blocks) {
    this.blocks = blocks;
  }

  @Override
  public void accept(Row row) throws IOException {
    Block.add(block, row);
    if (block.length() >= BYTES) {
      handOn();
    }
  }

  @Override
  public void accept(Row first, Row second) throws IOException {
    Block.add(block, first, second);
    if (block.length() >= BYTES) {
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
