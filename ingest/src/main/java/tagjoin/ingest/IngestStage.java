package tagjoin.ingest;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import tagjoin.core.mapreduce.Engine;
import tagjoin.core.mapreduce.JobResult;
import tagjoin.core.mapreduce.MapReduceJob;
import tagjoin.core.message.Message;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.result.Ingested;
import tagjoin.core.result.IngestedTable;
import tagjoin.core.result.IngestedTable.RejectCause;
import tagjoin.core.result.StoredRows;
import tagjoin.core.row.Origins;
import tagjoin.core.storage.Attempt;
import tagjoin.ingest.form.OddRowWarning;
import tagjoin.ingest.read.ChunkCounts;
import tagjoin.ingest.read.IngestMapper;
import tagjoin.ingest.read.IngestSettings;
import tagjoin.ingest.read.Rejects;
import tagjoin.ingest.read.SourceWriter;
import tagjoin.ingest.read.SourceWriter.Rejected;

/** The first stage: one job of map tasks that turns every table's files into SequenceFiles. */
public final class IngestStage {
  private IngestStage() {}

  public static Ingested run(Survey survey, Engine engine, Attempt attempt) throws IOException {
    IngestPlan plan = new IngestPlan(survey, engine.resources());
    JobResult result;
    try {
      result =
          engine.run(
              new MapReduceJob(
                  "ingest",
                  plan.settings(),
                  IngestMapper.class,
                  engine.resources().splits(plan.chunks()),
                  null,
                  List.of()),
              attempt);
    } catch (TagjoinException fault) {
      // A file that is being written explains most faults in it.
      survey.inputs().checkUnchanged(engine.conf());
      throw fault;
    }
    survey.inputs().checkUnchanged(engine.conf());
    List<IngestMapper.Summary> summaries = result.mapSummaries(IngestMapper.Summary.class);
    List<ChunkCounts> counts =
        summaries.stream().flatMap(summary -> summary.chunks().stream()).toList();
    Origins origins = plan.origins(counts);

    Map<String, IngestedTable> tables = new LinkedHashMap<>();
    for (TableSurvey table : survey.tables()) {
      int source = plan.sourceOf(table);
      List<ChunkCounts> own =
          counts.stream().filter(c -> plan.chunks().get(c.chunk()).source() == source).toList();
      List<Rejected> rejected =
          summaries.stream()
              .flatMap(s -> s.rejected().stream())
              .filter(r -> r.source() == source)
              .toList();
      Rejects rejects = new Rejects();
      Rejects misfits = new Rejects();
      rejected.forEach(task -> task.causes().forEach(rejects::add));
      rejected.forEach(task -> task.misfits().forEach(misfits::add));
      tables.put(
          table.spec().name(),
          new IngestedTable(
              table.columns(),
              new StoredRows(
                  sum(own, ChunkCounts::rows),
                  attempt.filesIn(SourceWriter.rowsFolder(source), result.files())),
              new StoredRows(
                  sum(rejects.causes(), RejectCause::count),
                  attempt.filesIn(SourceWriter.rejectedFolder(source), result.files())),
              sum(rejected, Rejected::lines),
              sum(rejected, Rejected::checksum),
              sum(own, ChunkCounts::blank),
              sum(own, ChunkCounts::skipped),
              rejects.causes(),
              misfits.causes(),
              table.groups(),
              table.skipped()));
    }
    return new Ingested(
        tables,
        origins,
        plan.settings().shapes().stream().anyMatch(IngestSettings.Shape::hasEmptyStrings),
        Stream.concat(survey.warnings().stream(), totalsRows(counts, origins)).distinct().toList());
  }

  /** Only the last rows of a whole file counts. */
  private static Stream<Message> totalsRows(List<ChunkCounts> counts, Origins origins) {
    Map<Integer, ChunkCounts> lastWithRows = new TreeMap<>();
    counts.stream()
        .filter(chunk -> chunk.rows() > 0)
        .forEach(chunk -> lastWithRows.put(origins.chunks().get(chunk.chunk()).file(), chunk));
    return lastWithRows.values().stream()
        .map(ChunkCounts::totals)
        .filter(Objects::nonNull)
        .map(
            totals -> OddRowWarning.of(origins.placeOf(totals.origin()), "totals", totals.label()));
  }

  private static <T> long sum(List<T> all, ToLongFunction<T> part) {
    return all.stream().mapToLong(part).sum();
  }
}
