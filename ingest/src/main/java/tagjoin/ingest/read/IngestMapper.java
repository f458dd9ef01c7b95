package tagjoin.ingest.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tagjoin.core.mapreduce.ItemMapper;
import tagjoin.core.mapreduce.Shuffle;
import tagjoin.core.mapreduce.Task;
import tagjoin.ingest.read.IngestSettings.Shape;
import tagjoin.ingest.read.IngestSettings.Source;
import tagjoin.ingest.read.SourceWriter.Rejected;

/** Reads chunks of input files, and writes their rows and rejected records as SequenceFiles. */
public final class IngestMapper extends ItemMapper<Chunk> {
  /** What one task tells the driver. */
  public record Summary(List<ChunkCounts> chunks, List<Rejected> rejected) {}

  public IngestMapper() {
    super(Chunk.class);
  }

  @Override
  protected Worker<Chunk> start(Task task, Shuffle shuffle) {
    IngestSettings settings = task.settings(IngestSettings.class);
    Map<Integer, SourceWriter> writers = new TreeMap<>();
    List<ChunkCounts> counts = new ArrayList<>();
    return new Worker<>() {
      @Override
      public void accept(Chunk chunk) throws IOException {
        Source source = settings.sources().get(chunk.source());
        Shape shape = settings.shapes().get(chunk.shape());
        SourceWriter out =
            writers.computeIfAbsent(chunk.source(), number -> new SourceWriter(task, number));
        counts.add(
            shape.csv() == null
                ? ParquetChunkReader.read(task, chunk, source, shape, out)
                : new CsvChunkReader(task, chunk, source, shape, out).read());
      }

      @Override
      public Summary finish() throws IOException {
        List<Rejected> rejected = new ArrayList<>();
        for (SourceWriter writer : writers.values()) {
          rejected.add(writer.close());
        }
        return new Summary(counts, rejected);
      }
    };
  }
}
