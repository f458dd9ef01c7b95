package tagjoin.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.published.PublishedFile;
import tagjoin.ingest.scan.Chunk;
import tagjoin.ingest.scan.ChunkResult;
import tagjoin.ingest.scan.RowIntake;
import tagjoin.ingest.scan.TableScan;
import tagjoin.ingest.scan.TableWriter;
import tagjoin.ingest.source.Opener;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.Task;

/** Reads chunks of input files, and writes their rows and rejected records as SequenceFiles. */
public final class IngestMapper extends ItemMapper<Chunk> {
  /** What every task knows. {@code tables} has the first that each scan is for. */
  record Settings(List<TableScan> scans, List<String> tables) {}

  /** What one task tells the driver. */
  record Summary(List<ChunkResult> chunks, List<TableWriter.Written> written) {}

  public IngestMapper() {
    super(Chunk.class);
  }

  @Override
  protected Worker<Chunk> start(Task task, Shuffle shuffle) {
    Settings settings = task.settings(Settings.class);
    List<TableScan> scans = settings.scans();
    Opener opener = task.closing(new Opener(task.conf(), task.scratch()));
    Map<Integer, TableWriter> writers = new TreeMap<>();
    List<ChunkResult> results = new ArrayList<>();
    return new Worker<>() {
      @Override
      public void accept(Chunk chunk) throws IOException {
        TableWriter out =
            writers.computeIfAbsent(
                chunk.scan(),
                scan -> new TableWriter(scan, scans.get(scan).filter(), task::blocks));
        RowIntake intake = new RowIntake(scans.get(chunk.scan()), chunk, out, task::heartbeat);
        PublishedFile published = chunk.fileScan().published();
        if (published != null && chunk.isFirst()) {
          published.check(opener.fsOf(chunk.file()), chunk.source().name(), task::heartbeat);
        }
        try {
          results.add(
              intake.result(
                  chunk, TableFormats.of(intake.shape().format()).read(chunk, intake, opener)));
        } catch (TagjoinException fault) {
          throw fault.about(settings.tables().get(chunk.scan()));
        }
      }

      @Override
      public Summary finish() throws IOException {
        List<TableWriter.Written> written = new ArrayList<>();
        for (TableWriter writer : writers.values()) {
          written.add(writer.close());
        }
        return new Summary(results, written);
      }
    };
  }
}
