package tagjoin.join.unique;

import java.io.IOException;
import java.util.List;
import tagjoin.core.mapreduce.Buckets;
import tagjoin.core.mapreduce.ItemMapper;
import tagjoin.core.mapreduce.Shuffle;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.plan.VersionReader;
import tagjoin.core.result.RowFile;
import tagjoin.core.row.Block;
import tagjoin.core.row.BlockSink;
import tagjoin.core.row.ByteHash;
import tagjoin.core.row.Row;

/** Sends each row to the bucket of its key. */
public final class UniqueMapper extends ItemMapper<RowFile> {
  public UniqueMapper() {
    super(RowFile.class);
  }

  @Override
  protected Worker<RowFile> start(Task task, Shuffle shuffle) {
    UniqueJob.Settings settings = task.settings(UniqueJob.Settings.class);
    VersionReader versions = new VersionReader(settings.step(), settings.origins());
    Buckets buckets = new Buckets(shuffle, settings.buckets(), settings.resources().bufferMemory());
    BlockSink route =
        Block.rowsTo(
            row -> {
              Row key = versions.keyOf(row);
              buckets.add(
                  ByteHash.bucket(
                      key == null ? ByteHash.of(row.origin(), 0) : key.hash(), settings.buckets()),
                  row);
            });
    return new Worker<>() {
      @Override
      public void accept(RowFile file) throws IOException {
        task.readBlocks(file.file(), file.bytes(), route);
      }

      @Override
      public Object finish() throws IOException {
        buckets.flush();
        return List.of();
      }
    };
  }
}
