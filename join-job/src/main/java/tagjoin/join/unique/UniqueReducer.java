package tagjoin.join.unique;

import java.io.IOException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.formats.block.BlockWriter;
import tagjoin.plan.result.FilteringWriter;
import tagjoin.runtime.sort.KeySorter;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.Task;

/** The reduce side of {@code unique}. A group is a bucket. */
public final class UniqueReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) {
    UniqueJob.Settings settings = task.settings(UniqueJob.Settings.class);
    FilteringWriter kept =
        new FilteringWriter(settings.step().filter(), settings.folder(), task::blocks);
    BlockWriter dropped = task.blocks(settings.droppedFolder());
    LatestRows latest =
        new LatestRows(
            settings.step(),
            settings.origins(),
            new KeySorter(task.scratch(), settings.resources().rowMemory(), task::heartbeat),
            kept,
            dropped);
    BlockSink rows = Block.rowsTo(latest::add);
    return new Worker() {
      @Override
      public void accept(int tag, Bytes block) throws IOException {
        rows.accept(block);
      }

      @Override
      public void endGroup() throws IOException {
        latest.endBucket();
      }

      @Override
      public UniqueJob.Summary finish() throws IOException {
        dropped.close();
        return new UniqueJob.Summary(
            kept.close(), dropped.rows(), latest.duplicates(), latest.droppedOpenRows());
      }
    };
  }
}
