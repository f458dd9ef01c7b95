package tagjoin.validate.proof.compare;

import java.io.IOException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.validate.findings.UnchangedRowFindings;
import tagjoin.validate.proof.Audit;
import tagjoin.validate.proof.ValidationInput;

/**
 * Sees whether any key of the {@link UnchangedRows} comes twice, and hands all else to another
 * audit.
 */
public final class DistinctKeys implements Audit {
  private final Audit others;
  private final KeyTable keys = new KeyTable(0);
  private final UnchangedRowFindings findings;
  private final Row key = new Row();

  public DistinctKeys(Audit others, UnchangedRowFindings findings) {
    this.others = others;
    this.findings = findings;
  }

  @Override
  public void accept(int tag, Bytes block) throws IOException {
    if (tag != ValidationInput.UNCHANGED_TAG) {
      others.accept(tag, block);
      return;
    }
    for (int at = 0; at < block.length(); at = key.end()) {
      keys.add(Block.read(block.array(), at, key), key.hash());
    }
  }

  @Override
  public void endBucket() throws IOException {
    findings.addDistinctKeys(keys.size());
    keys.clear();
    others.endBucket();
  }
}
