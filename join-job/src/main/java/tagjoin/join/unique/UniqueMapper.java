package tagjoin.join.unique;

import java.io.IOException;
import java.util.List;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.plan.UniqueKeyReader;
import tagjoin.runtime.shuffle.BucketWriter;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.RowFile;
import tagjoin.runtime.task.Task;

/** Sends each row to the bucket of its key. */
public final class UniqueMapper extends ItemMapper<RowFile> {
  public UniqueMapper() {
    super(RowFile.class);
  }

  @Override
  protected Worker<RowFile> start(Task task, Shuffle shuffle) {
    UniqueJob.Settings settings = task.settings(UniqueJob.Settings.class);
    UniqueKeyReader versions = new UniqueKeyReader(settings.step(), settings.origins());
    BucketWriter buckets =
        new BucketWriter(shuffle, settings.buckets(), settings.resources().bufferMemory());
    BlockSink route =
        Block.rowsTo(
            row -> {
              Row key = versions.keyOf(row);
              long hash = key == null ? ByteHash.of(row.origin(), 0) : key.hash();
              buckets.add(ByteHash.bucket(hash, settings.buckets()), row);
            });
    return new Worker<>() {
      @Override
      public void accept(RowFile file) throws IOException {
        task.readBlocks(file, route);
      }

      @Override
      public Object finish() throws IOException {
        buckets.flush();
        return List.of();
      }
    };
  }
}
