package tagjoin.validate.job;

import java.io.IOException;
import java.util.function.Function;
import tagjoin.core.job.Side;
import tagjoin.core.mapreduce.GroupReducer;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.row.Bytes;
import tagjoin.validate.findings.Findings;

/** The reduce side of validation. A group is a bucket: its tallies, then its set-aside rows. */
public final class ValidateReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) {
    ValidateSettings settings = task.settings(ValidateSettings.class);
    Findings findings = new Findings();
    JoinStep step = settings.step();
    Function<Side, Labeller> labeller =
        side ->
            new Labeller(
                step.input(side),
                ReceiptWriter.unmatched(
                    step, side, settings.origins(), task.files(), task.number()),
                findings.side(side));
    Labeller left = labeller.apply(Side.LEFT);
    Labeller right = labeller.apply(Side.RIGHT);
    BucketAudit byKey =
        new BucketAudit(
            step,
            findings,
            (side, row, reason) -> {
              side.pick(left, right).add(row, reason);
              task.heartbeat();
            },
            task.scratch(),
            settings.resources().rowMemory());
    Audit audit =
        settings.busyFrom() != null
            ? new DistinctKeys(byKey, findings.quiet())
            : step.isAsOf()
                ? new AsOfAudit(step, findings, byKey, task, settings.resources().rowMemory())
                : byKey;
    return new Worker() {
      @Override
      public void accept(int tag, Bytes block) throws IOException {
        audit.accept(tag, block);
      }

      @Override
      public void endGroup() throws IOException {
        audit.endBucket();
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
