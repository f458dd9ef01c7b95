package tagjoin.ingest;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tagjoin.core.job.CsvSettings;
import tagjoin.core.mapreduce.Resources;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.row.Origins;
import tagjoin.core.type.Column;
import tagjoin.ingest.form.CsvLayout;
import tagjoin.ingest.form.FileForm;
import tagjoin.ingest.read.Chunk;
import tagjoin.ingest.read.ChunkCounts;
import tagjoin.ingest.read.IngestSettings;
import tagjoin.ingest.read.IngestSettings.Shape;
import tagjoin.ingest.read.IngestSettings.Source;

/** Cuts the surveyed files into chunks. Tables that would read the same files alike share them. */
final class IngestPlan {
  /**
   * Small enough to share out evenly and to show progress; large against the cost of finding its
   * start.
   */
  private static final long CHUNK_BYTES = 32L << 20;

  private final List<Source> sources = new ArrayList<>();
  private final Map<Shape, Integer> shapes = new LinkedHashMap<>();
  private final Map<String, Integer> sourceOfTable = new HashMap<>();
  private final List<Chunk> chunks = new ArrayList<>();
  private final List<FileForm> formOfChunk = new ArrayList<>();

  IngestPlan(Survey survey, Resources resources) {
    long total = survey.tables().stream().mapToLong(TableSurvey::bytes).sum();
    long chunkBytes = Math.min(CHUNK_BYTES, resources.bytesPerTask(total));
    Map<List<?>, Integer> known = new HashMap<>();
    for (TableSurvey table : survey.tables()) {
      sourceOfTable.put(
          table.spec().name(),
          known.computeIfAbsent(whatIsRead(table), unseen -> add(table, chunkBytes)));
    }
  }

  /** All that decides a table's rows. The names of its columns do not. */
  private static List<?> whatIsRead(TableSurvey table) {
    return List.of(
        table.columns().stream().map(Column::type).toList(),
        table.spec().nulls(),
        table.spec().csv(),
        table.forms().stream()
            .map(form -> List.of(form.file().path(), form.dataOffset(), shapeOf(table, form)))
            .toList());
  }

  private static Shape shapeOf(TableSurvey table, FileForm form) {
    return new Shape(form.csv(), table.fieldsOf(form));
  }

  private int add(TableSurvey table, long chunkBytes) {
    CsvSettings csv = table.spec().csv();
    int source = sources.size();
    sources.add(
        new Source(table.columns(), table.spec().nulls(), csv.skipRows(), csv.maxRecordBytes()));
    for (FileForm form : table.forms()) {
      int shape = shapes.computeIfAbsent(shapeOf(table, form), unseen -> shapes.size());
      CsvLayout layout = form.csv();
      boolean splittable = layout == null || layout.isSplittable();
      long length = form.file().bytes() - (splittable ? form.dataOffset() : 0);
      long count = splittable ? Math.max(1, (length + chunkBytes - 1) / chunkBytes) : 1;
      if (chunks.size() + count > Origins.MAX_CHUNKS) {
        throw TagjoinException.wrongJob(
            "The input makes more than %,d splits. Raise"
                + " mapreduce.input.fileinputformat.split.maxsize.",
            Origins.MAX_CHUNKS);
      }
      long size = (length + count - 1) / count;
      for (long i = 0, start = form.dataOffset(); i < count; i++, start += size) {
        long end = i == count - 1 ? Long.MAX_VALUE : start + size;
        chunks.add(
            new Chunk(
                chunks.size(), source, shape, form.file(), form.dataOffset(), start, end, size));
        formOfChunk.add(form);
      }
    }
    return source;
  }

  IngestSettings settings() {
    return new IngestSettings(sources, List.copyOf(shapes.keySet()));
  }

  List<Chunk> chunks() {
    return chunks;
  }

  int sourceOf(TableSurvey table) {
    return requireNonNull(sourceOfTable.get(table.spec().name()));
  }

  /** Gives each chunk its true first line, now that the lines of those before it are known. */
  Origins origins(List<ChunkCounts> counts) {
    List<String> files = new ArrayList<>();
    List<Origins.ChunkStart> starts = new ArrayList<>();
    long line = 0;
    for (Chunk chunk : chunks) {
      if (chunk.start() == chunk.dataOffset()) {
        files.add(chunk.input().name());
        line = formOfChunk.get(chunk.number()).dataLine();
      }
      starts.add(new Origins.ChunkStart(files.size() - 1, line));
      line += counts.get(chunk.number()).lines();
    }
    return new Origins(files, starts);
  }
}
