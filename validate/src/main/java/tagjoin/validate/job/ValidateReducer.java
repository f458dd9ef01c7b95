package tagjoin.validate.job;

import java.io.IOException;
import tagjoin.core.job.Side;
import tagjoin.core.mapreduce.GroupReducer;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.row.Block;
import tagjoin.core.row.BlockSink;
import tagjoin.core.row.Bytes;
import tagjoin.validate.findings.Findings;

/** The reduce side of validation. A group is a bucket: its tallies, then its set-aside rows. */
public final class ValidateReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) {
    ValidateSettings settings = task.settings(ValidateSettings.class);
    Findings findings = new Findings();
    BucketAudit audit = new BucketAudit(settings.step(), findings);
    Labeller left = new Labeller(task, settings, Side.LEFT, audit, findings);
    Labeller right = new Labeller(task, settings, Side.RIGHT, audit, findings);
    BlockSink leftRows = Block.rowsTo(left);
    BlockSink rightRows = Block.rowsTo(right);
    return new Worker() {
      @Override
      public void accept(int tag, Bytes block) throws IOException {
        if (Evidence.isTally(tag)) {
          audit.addTallies(Evidence.sideOf(tag), block);
        } else {
          audit.settle();
          Evidence.sideOf(tag).pick(leftRows, rightRows).accept(block);
        }
      }

      @Override
      public void endGroup() {
        audit.settle();
        audit.clear();
      }

      @Override
      public Findings finish() throws IOException {
        left.close();
        right.close();
        return findings;
      }
    };
  }
}
