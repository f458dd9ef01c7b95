package tagjoin.validate.resend;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.row.Block;
import tagjoin.data.row.Origins;
import tagjoin.data.row.RecordHasher;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.plan.UniqueKeyReader;
import tagjoin.plan.UniqueStep;
import tagjoin.runtime.shuffle.BucketWriter;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.RowFile;
import tagjoin.runtime.task.Task;

/** Sends the hash of each row, or of its key, to its bucket, if its file is in one of the pairs. */
public final class SharedRowsMapper extends ItemMapper<RowFile> {
  private static final int IN_NO_PAIR = -1;

  public SharedRowsMapper() {
    super(RowFile.class);
  }

  @Override
  protected Worker<RowFile> start(Task task, Shuffle shuffle) {
    CorrectedFiles.Settings settings = task.settings(CorrectedFiles.Settings.class);
    Origins origins = settings.origins();
    Map<String, Integer> paired = settings.pairedFiles();
    int[] numbers =
        origins.files().stream().mapToInt(name -> paired.getOrDefault(name, IN_NO_PAIR)).toArray();
    UniqueStep unique = settings.unique();
    UniqueKeyReader keys = unique == null ? null : new UniqueKeyReader(unique, origins);
    RecordHasher hasher = new RecordHasher(settings.columns());
    BucketWriter buckets = new BucketWriter(shuffle, settings.buckets(), settings.bufferMemory());
    RowSink send =
        row -> {
          int file = numbers[origins.fileOf(row.origin())];
          Row counted = file == IN_NO_PAIR ? null : keys == null ? row : keys.keyOf(row);
          if (counted != null) {
            long hash = keys == null ? hasher.hash(counted) : counted.hash();
            int bucket = ByteHash.bucket(hash, settings.buckets());
            SharedRows.write(buckets.blockFor(bucket, SharedRows.ENTRY_BYTES), hash, file);
          }
        };
    return new Worker<>() {
      @Override
      public void accept(RowFile file) throws IOException {
        task.readBlocks(file, Block.rowsTo(send));
      }

      @Override
      public Object finish() throws IOException {
        buckets.flush();
        return List.of();
      }
    };
  }
}
