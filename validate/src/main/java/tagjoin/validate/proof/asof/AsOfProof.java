package tagjoin.validate.proof.asof;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.data.key.KeyReader;
import tagjoin.plan.JoinStep;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.plan.result.FilteredTable;
import tagjoin.runtime.sort.KeySorter;
import tagjoin.runtime.task.RowFile;
import tagjoin.runtime.task.Task;
import tagjoin.spec.Side;
import tagjoin.storage.StoredFile;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.Audit;
import tagjoin.validate.proof.JoinProof;
import tagjoin.validate.proof.KeyAudit;
import tagjoin.validate.proof.ValidateSettings;

/** Proves an as-of join by counting rows for each key and time, and sweeping along each key. */
public record AsOfProof(JoinStep step, AsOfPlan plan) implements JoinProof {
  @Override
  public int suffixBytes(Side side) {
    return TimeSuffix.bytes(side);
  }

  /** A small right side gives {@link IntervalBounds}. */
  @Override
  public List<StoredFile> filesForMapTasks(FilteredTable right, long memory) {
    boolean small =
        right.all() <= IntervalBounds.MOST_ROWS
            && right.rows().unpackedBytes() + right.filtered().unpackedBytes() <= memory;
    return small
        ? Stream.concat(right.rows().files().stream(), right.filtered().files().stream()).toList()
        : List.of();
  }

  @Override
  public Function<Side, KeyReader.@Nullable Suffix> suffixes(ValidateSettings settings, Task task)
      throws IOException {
    IntervalBounds bounds = settings.rightFiles().isEmpty() ? null : readBounds(settings, task);
    return side -> new TimeSuffix(plan, side, bounds);
  }

  private IntervalBounds readBounds(ValidateSettings settings, Task task) throws IOException {
    KeySorter sorter =
        new KeySorter(task.scratch(), settings.resources().rowMemory(), task::heartbeat);
    for (RowFile file : settings.rightFiles()) {
      task.readBlocks(
          file.file(), file.bytes(), IntervalBounds.boundsTo(sorter, step.right(), plan));
    }
    IntervalBounds bounds = new IntervalBounds();
    sorter.drainTo(bounds);
    return bounds;
  }

  @Override
  public Audit audit(KeyAudit byKey, Findings findings, Task task, long memory) {
    return new AsOfAudit(step, plan, findings, byKey, task.scratch(), memory, task::heartbeat);
  }
}
