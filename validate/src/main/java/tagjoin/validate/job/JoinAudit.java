package tagjoin.validate.job;

import java.io.Closeable;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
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
  private final Map<Side, OpenRowWriter> open = new EnumMap<>(Side.class);
  private final Audit audit;

  JoinAudit(Task task, ValidateSettings settings, Findings findings) {
    JoinStep step = settings.step();
    long memory = settings.resources().rowMemory();
    Function<Side, UnmatchedRowWriter> writer =
        side ->
            new UnmatchedRowWriter(
                step.input(side),
                step.spec().match() != null,
                ReceiptWriter.unmatched(
                    step, side, settings.origins(), task.files(), task.number()),
                findings.side(side));
    this.left = writer.apply(Side.LEFT);
    this.right = writer.apply(Side.RIGHT);
    for (CarryPlan carry : step.carries()) {
      open.put(
          carry.side(),
          new OpenRowWriter(
              step,
              carry,
              settings.origins(),
              ReceiptWriter.open(step, carry, settings.origins(), task.files(), task.number()),
              findings));
    }
    BucketAudit byKey =
        new BucketAudit(
            step,
            settings.traits(),
            findings,
            (side, row, reason, candidates) -> {
              write(side, row, reason, candidates);
              task.heartbeat();
            },
            task.scratch(),
            memory);
    this.audit =
        settings.suspectKeyFiles() != null
            ? new DistinctKeys(byKey, findings.unchanged())
            : JoinProofs.of(step).audit(byKey, settings, findings, task);
  }

  private void write(Side side, Row row, Reason reason, String candidates) throws IOException {
    OpenRowWriter waiting = open.get(side);
    if (waiting == null || !waiting.offer(row, reason, candidates)) {
      side.pick(left, right).add(row, reason, candidates);
    }
  }

  Audit audit() {
    return audit;
  }

  @Override
  public void close() throws IOException {
    left.close();
    right.close();
    for (OpenRowWriter waiting : open.values()) {
      waiting.close();
    }
  }
}
