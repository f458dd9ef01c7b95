package tagjoin.join.unique;

import java.io.IOException;
import java.util.List;
import tagjoin.data.row.Origins;
import tagjoin.plan.UniqueStep;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.result.FilteringWriter;
import tagjoin.plan.result.JoinResult.Deduplicated;
import tagjoin.plan.result.JoinResult.DroppedOpenRows;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.Engine;
import tagjoin.runtime.MapReduceJob;
import tagjoin.runtime.Resources;
import tagjoin.runtime.SortedShuffle;
import tagjoin.runtime.Splits;
import tagjoin.runtime.task.JobResult;
import tagjoin.runtime.task.RowFile;
import tagjoin.storage.Attempt;

/** The MapReduce job of one table's {@code unique}. Its shuffle is that of a bucketed join. */
public final class UniqueJob {
  /** What every task knows. */
  record Settings(UniqueStep step, Origins origins, Resources resources, int buckets) {
    String folder() {
      return "unique-" + step.number();
    }

    String droppedFolder() {
      return folder() + "/dropped";
    }
  }

  /** What a reducer tells the driver. */
  record Summary(FilteringWriter.Counts kept, long dropped, long duplicate, DroppedOpenRows open) {}

  private UniqueJob() {}

  public static Deduplicated run(
      UniqueStep step, StoredRows rows, Origins origins, Engine engine, Attempt attempt)
      throws IOException {
    Resources resources = engine.resources();
    SortedShuffle shuffle =
        SortedShuffle.of(rows.unpackedBytes(), rows.growthUnpacked(), resources);
    Settings settings = new Settings(step, origins, resources, shuffle.buckets());
    JobResult result =
        engine.run(
            new MapReduceJob(
                "unique " + step.table(),
                settings,
                UniqueMapper.class,
                Splits.inOrder(
                    RowFile.of(rows.files(), attempt.work()), shuffle.shuffledShare(), resources),
                shuffle.reduceBy(UniqueReducer.class),
                List.of()),
            attempt);
    List<Summary> tasks = result.reduceSummaries(Summary.class);
    FilteredTable filteredTable =
        FilteringWriter.total(
                tasks.stream().map(Summary::kept).toList(),
                settings.folder(),
                folder -> attempt.filesIn(folder, result.files()))
            .with(
                new StoredRows(
                    tasks.stream().mapToLong(Summary::dropped).sum(),
                    attempt.filesIn(settings.droppedFolder(), result.files())),
                tasks.stream().mapToLong(Summary::duplicate).sum());
    return new Deduplicated(
        step.table(),
        filteredTable,
        settings.buckets(),
        shuffle.reducers(),
        step.latestFile().orElse(null),
        tasks.stream().map(Summary::open).reduce(DroppedOpenRows.NONE, DroppedOpenRows::plus));
  }
}
