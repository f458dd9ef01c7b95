package tagjoin.validate.job;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Row;
import tagjoin.plan.JoinStep;
import tagjoin.plan.carry.CarryPlan;
import tagjoin.runtime.task.Task;
import tagjoin.spec.Side;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.Audit;
import tagjoin.validate.proof.ValidateSettings;
import tagjoin.validate.proof.compare.DistinctKeys;
import tagjoin.validate.proof.equi.BucketAudit;
import tagjoin.validate.receipts.OpenRowWriter;
import tagjoin.validate.receipts.ReceiptWriter;
import tagjoin.validate.receipts.UnmatchedRowWriter;

/**
 * A reducer's work for one join. It builds the {@link Audit} for the join's kind, and owns the
 * writers of {@code _unmatched} and {@code _open}.
 */
final class JoinAudit implements Closeable {
  private final UnmatchedRowWriter left;
  private final UnmatchedRowWriter right;
  private final @Nullable OpenRowWriter open;
  private final Audit audit;

  JoinAudit(Task task, ValidateSettings settings, Findings findings) {
    JoinStep step = settings.step();
    long memory = settings.resources().rowMemory();
    Function<Side, UnmatchedRowWriter> writer =
        side ->
            new UnmatchedRowWriter(
                step.input(side),
                ReceiptWriter.unmatched(
                    step, side, settings.origins(), task.files(), task.number()),
                findings.side(side));
    this.left = writer.apply(Side.LEFT);
    this.right = writer.apply(Side.RIGHT);
    CarryPlan carry = step.carry();
    this.open =
        carry == null
            ? null
            : new OpenRowWriter(
                step,
                settings.origins(),
                ReceiptWriter.open(carry, settings.origins(), task.files(), task.number()),
                findings);
    BucketAudit byKey =
        new BucketAudit(
            step,
            settings.traits(),
            findings,
            (side, row, reason) -> {
              write(side, row, reason);
              task.heartbeat();
            },
            task.scratch(),
            memory);
    this.audit =
        settings.suspectKeyFiles() != null
            ? new DistinctKeys(byKey, findings.unchanged())
            : JoinProofs.of(step).audit(byKey, findings, task, memory);
  }

  private void write(Side side, Row row, Reason reason) throws IOException {
    if (side == Side.RIGHT || open == null || !open.offer(row, reason)) {
      side.pick(left, right).add(row, reason);
    }
  }

  Audit audit() {
    return audit;
  }

  @Override
  public void close() throws IOException {
    left.close();
    right.close();
    if (open != null) {
      open.close();
    }
  }
}
