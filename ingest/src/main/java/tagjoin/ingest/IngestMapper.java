package tagjoin.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.published.PublishedFile;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.scan.SplitResult;
import tagjoin.ingest.scan.TableScan;
import tagjoin.ingest.scan.TableWriter;
import tagjoin.ingest.source.Opener;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.Task;

/** Reads splits of input files, and writes their rows and rejected records as SequenceFiles. */
public final class IngestMapper extends ItemMapper<FileSplit> {
  /** The settings of every task. {@code tables} names the first table that uses each scan. */
  record Settings(List<TableScan> scans, List<String> tables) {}

  /** What one task tells the driver. */
  record Summary(List<SplitResult> splits, List<TableWriter.Written> written) {}

  public IngestMapper() {
    super(FileSplit.class);
  }

  @Override
  protected Worker<FileSplit> start(Task task, Shuffle shuffle) {
    Settings settings = task.settings(Settings.class);
    List<TableScan> scans = settings.scans();
    Opener opener = task.closing(new Opener(task.conf(), task.scratch()));
    Map<Integer, TableWriter> writers = new TreeMap<>();
    List<SplitResult> results = new ArrayList<>();
    return new Worker<>() {
      @Override
      public void accept(FileSplit split) throws IOException {
        TableWriter out =
            writers.computeIfAbsent(
                split.scan(),
                scan -> new TableWriter(scan, scans.get(scan).filter(), task::blocks));
        RecordRouter router =
            new RecordRouter(scans.get(split.scan()), split, out, task::heartbeat);
        PublishedFile published = split.fileScan().published();
        if (published != null && split.isFirst()) {
          published.check(opener.fsOf(split.file()), split.source().name(), task::heartbeat);
        }
        try {
          results.add(
              router.result(
                  split, TableFormats.of(router.shape().format()).read(split, router, opener)));
        } catch (TagjoinException fault) {
          throw fault.about(settings.tables().get(split.scan()));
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
