package tagjoin.validate.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.runtime.local.SharedTables;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.RowFile;
import tagjoin.runtime.task.Task;
import tagjoin.runtime.task.TaskCache;
import tagjoin.spec.Side;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.ValidationInput;
import tagjoin.validate.proof.ValidationInput.Kind;
import tagjoin.validate.proof.replay.Replay;
import tagjoin.validate.proof.replay.ReplayLookupTable;

/**
 * One map task of validation. It hands each file to the {@link InputAudit} of its join. A fused
 * join stored no result, so a {@link Replay} recomputes those rows as the next join's left side.
 */
final class MapTaskAudit implements ItemMapper.Worker<ValidationInput> {
  private final Task task;
  private final ValidationJobSettings settings;
  private final List<InputAudit> audits = new ArrayList<>();
  private final List<Replay> replays = new ArrayList<>();

  MapTaskAudit(Task task, Shuffle shuffle) throws IOException {
    this.task = task;
    this.settings = task.settings(ValidationJobSettings.class);
    for (int join = 0; join < settings.joins().size(); join++) {
      audits.add(
          new InputAudit(task, settings.of(join), shuffle.from(settings.firstPartitionOf(join))));
    }
  }

  @Override
  public void accept(ValidationInput input) throws IOException {
    int join = input.join();
    boolean pipelined = settings.isPipelined(join);
    if (pipelined && input.kind() == Kind.INPUT && input.side() == Side.LEFT) {
      task.readBlocks(input.rows(), replays().get(join));
      return;
    }
    audits.get(join).accept(input);
    if (pipelined
        && input.kind() == Kind.SET_ASIDE
        && input.side() == Side.RIGHT
        && settings.joins().get(join).step().type().keepsUnmatched(Side.RIGHT)) {
      task.readBlocks(input.rows(), Block.rowsTo(replays().get(join)::keepRight));
    }
  }

  /**
   * Builds the chain of replays on first use, so that a task with no left rows loads no lookup
   * table.
   */
  private List<Replay> replays() throws IOException {
    if (replays.isEmpty()) {
      int last = audits.size() - 1;
      BlockSink next = block -> audits.get(last).leftCounter().accept(block);
      for (int join = last - 1; join >= 0; join--) {
        InputAudit audit = audits.get(join);
        ValidationJobSettings.Join fused = settings.joins().get(join);
        Replay replay =
            new Replay(
                fused.step(),
                SharedTables.of(task.conf(), join).get(ReplayLookupTable.class, () -> load(fused)),
                settings.resources().rowMemory() / last,
                audit::leftCounter,
                audit.findings().written(),
                task.withHeartbeat(next));
        replays.add(0, replay);
        next = replay;
      }
    }
    return replays;
  }

  private ReplayLookupTable load(ValidationJobSettings.Join join) throws IOException {
    ReplayLookupTable table = new ReplayLookupTable(join.rightRows(), join.lookupBytes());
    BlockSink rows = table.loader(join.step());
    for (RowFile file : join.lookupFiles()) {
      TaskCache.of(task).read(file.file(), file.bytes(), rows);
    }
    return table;
  }

  @Override
  public List<Findings> finish() throws IOException {
    for (Replay replay : replays) {
      replay.finish();
    }
    for (InputAudit audit : audits) {
      audit.finish();
    }
    return audits.stream().map(InputAudit::findings).toList();
  }
}
