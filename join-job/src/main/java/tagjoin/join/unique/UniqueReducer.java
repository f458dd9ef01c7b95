package tagjoin.join.unique;

import java.io.IOException;
import tagjoin.core.format.BlockWriter;
import tagjoin.core.mapreduce.GroupReducer;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.result.Sieve;
import tagjoin.core.row.Block;
import tagjoin.core.row.BlockSink;
import tagjoin.core.row.Bytes;
import tagjoin.core.sort.KeySorter;

/** The reduce side of {@code unique}. A group is a bucket. */
public final class UniqueReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) {
    UniqueJob.Settings settings = task.settings(UniqueJob.Settings.class);
    Sieve kept = new Sieve(settings.step().filter(), settings.folder(), task::blocks);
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
        return new UniqueJob.Summary(kept.close(), latest.dropped(), latest.duplicates());
      }
    };
  }
}
