package tagjoin.join.match;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import tagjoin.data.row.Origins;
import tagjoin.join.operator.JoinFiles;
import tagjoin.join.operator.SideFile;
import tagjoin.plan.JoinStep;
import tagjoin.plan.RuleStep;
import tagjoin.plan.result.JoinResult.RuleInput;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.Engine;
import tagjoin.runtime.MapReduceJob;
import tagjoin.runtime.Resources;
import tagjoin.runtime.SortedShuffle;
import tagjoin.runtime.Splits;
import tagjoin.runtime.task.JobResult;
import tagjoin.runtime.task.RowFile;
import tagjoin.spec.Side;
import tagjoin.storage.Attempt;
import tagjoin.storage.StoredFile;

/**
 * Runs the jobs of a join's rules, one after another. Each writes its share of the result, and
 * stores the rows that it leaves for the next.
 */
public final class RuleJobs {
  /**
   * What every task knows.
   *
   * @param firstPart what it adds to its number, so that no part has the name of an earlier rule's
   */
  record Settings(
      RuleStep step, Resources resources, int buckets, List<RowFile> listed, int firstPart) {
    String folderOfRest(Side side) {
      return "step-" + step.join().number() + "/after-rule-" + (step.number() + 1) + "/" + side;
    }
  }

  /** What a reducer tells the driver. */
  record Summary(JoinFiles.Summary files, long restOfLeft, long restOfRight) {}

  private final Function<String, StoredRows> rowsOf;
  private final Engine engine;
  private final Attempt attempt;
  private final List<JoinFiles.Summary> reducers = new ArrayList<>();
  private final List<StoredFile> files = new ArrayList<>();
  private final List<RuleInput> inputs = new ArrayList<>();
  private int parts;

  /** {@code rowsOf} gives the rows of a table or an earlier step. */
  public RuleJobs(Function<String, StoredRows> rowsOf, Engine engine, Attempt attempt) {
    this.rowsOf = rowsOf;
    this.engine = engine;
    this.attempt = attempt;
  }

  public void run(JoinStep join, Origins origins) throws IOException {
    RuleInput rest =
        new RuleInput(rowsOf.apply(join.left().source()), rowsOf.apply(join.right().source()));
    for (RuleStep step : RuleStep.allOf(join, origins)) {
      inputs.add(rest);
      rest = run(step, rest);
    }
  }

  private RuleInput run(RuleStep step, RuleInput input) throws IOException {
    Resources resources = engine.resources();
    SortedShuffle shuffle =
        SortedShuffle.of(
            (long) (input.both().unpackedBytes() * step.growthByKeys()),
            input.both().growthUnpacked() * step.growthByKeys(),
            resources);
    List<RowFile> listed =
        RowFile.of(step.listedSource().map(rowsOf).orElse(StoredRows.NONE).files(), attempt.work());
    Settings settings = new Settings(step, resources, shuffle.buckets(), listed, parts);
    List<List<SideFile>> splits =
        Splits.inOrder(
            Side.BOTH.stream()
                .flatMap(side -> SideFile.of(side, false, input.of(side), attempt.work()).stream())
                .toList(),
            shuffle.shuffledShare(),
            resources);
    JobResult result =
        engine.run(
            new MapReduceJob(
                "join " + step.title(),
                settings,
                RuleMapper.class,
                splits,
                shuffle.reduceBy(RuleReducer.class),
                listed.stream().map(RowFile::file).toList()),
            attempt);
    List<Summary> tasks = result.reduceSummaries(Summary.class);
    tasks.forEach(task -> reducers.add(task.files()));
    files.addAll(result.files());
    parts += splits.size() + shuffle.reducers();
    Function<Side, StoredRows> rest =
        side ->
            new StoredRows(
                tasks.stream()
                    .mapToLong(task -> side.pick(task.restOfLeft(), task.restOfRight()))
                    .sum(),
                attempt.filesIn(settings.folderOfRest(side), result.files()));
    return new RuleInput(rest.apply(Side.LEFT), rest.apply(Side.RIGHT));
  }

  /** The summaries of all rules' reducers. */
  public List<JoinFiles.Summary> reducers() {
    return reducers;
  }

  public List<StoredFile> files() {
    return files;
  }

  public List<RuleInput> inputs() {
    return inputs;
  }
}
