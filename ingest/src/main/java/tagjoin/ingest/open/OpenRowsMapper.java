package tagjoin.ingest.open;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FileSystem;
import tagjoin.formats.block.BlockWriter;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.Task;
import tagjoin.storage.Storage;

/** Adapts {@link OpenRowReader} to Hadoop's mapper, and checks each file before it is read. */
public final class OpenRowsMapper extends ItemMapper<OpenRowsJob.Part> {
  public OpenRowsMapper() {
    super(OpenRowsJob.Part.class);
  }

  @Override
  protected Worker<OpenRowsJob.Part> start(Task task, Shuffle shuffle) {
    OpenRowsJob.Settings settings = task.settings(OpenRowsJob.Settings.class);
    BlockWriter out = task.blocks(OpenRowsJob.folderOf(settings.open().side()));
    OpenRowReader reader = new OpenRowReader(settings, out, task::heartbeat);
    return new Worker<>() {
      @Override
      public void accept(OpenRowsJob.Part part) throws IOException {
        FileSystem fs = Storage.of(part.folder(), task.conf());
        if (!part.stored().isIntactIn(fs, part.folder(), task::heartbeat)) {
          throw settings
              .open()
              .before()
              .damaged(part.stored().path() + " does not have the checksum in the report");
        }
        try (InputStream in = fs.open(part.file())) {
          reader.read(in);
        }
      }

      @Override
      public OpenRowReader.Totals finish() throws IOException {
        out.close();
        return reader.totals();
      }
    };
  }
}
