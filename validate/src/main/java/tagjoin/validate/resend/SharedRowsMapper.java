package tagjoin.validate.resend;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import tagjoin.core.mapreduce.Buckets;
import tagjoin.core.mapreduce.ItemMapper;
import tagjoin.core.mapreduce.Shuffle;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.plan.UniqueStep;
import tagjoin.core.plan.VersionReader;
import tagjoin.core.result.RowFile;
import tagjoin.core.row.Block;
import tagjoin.core.row.BlockSink;
import tagjoin.core.row.ByteHash;
import tagjoin.core.row.Origins;
import tagjoin.core.row.RecordHasher;
import tagjoin.core.row.Row;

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
    VersionReader versions = unique == null ? null : new VersionReader(unique, origins);
    RecordHasher hasher = new RecordHasher(settings.columns());
    Buckets buckets = new Buckets(shuffle, settings.buckets(), settings.bufferMemory());
    BlockSink send =
        Block.rowsTo(
            row -> {
              int file = numbers[origins.fileOf(row.origin())];
              Row counted =
                  file == IN_NO_PAIR ? null : versions == null ? row : versions.keyOf(row);
              if (counted != null) {
                long hash = versions == null ? hasher.hash(counted) : counted.hash();
                SharedRows.write(
                    buckets.blockFor(
                        ByteHash.bucket(hash, settings.buckets()), SharedRows.ENTRY_BYTES),
                    hash,
                    file);
              }
            });
    return new Worker<>() {
      @Override
      public void accept(RowFile file) throws IOException {
        task.readBlocks(file.file(), file.bytes(), send);
      }

      @Override
      public Object finish() throws IOException {
        buckets.flush();
        return List.of();
      }
    };
  }
}
