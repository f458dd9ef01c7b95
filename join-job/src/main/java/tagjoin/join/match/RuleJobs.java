package tagjoin.join.match;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.row.Origins;
import tagjoin.join.operator.JoinFiles;
import tagjoin.join.operator.SideFile;
import tagjoin.join.shuffle.KeySample;
import tagjoin.plan.JoinStep;
import tagjoin.plan.RuleGroup;
import tagjoin.plan.RuleStep;
import tagjoin.plan.result.JoinResult.RuleInput;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.Engine;
import tagjoin.runtime.MapReduceJob;
import tagjoin.runtime.OutOfMemory;
import tagjoin.runtime.Resources;
import tagjoin.runtime.SortedShuffle;
import tagjoin.runtime.Splits;
import tagjoin.runtime.task.JobResult;
import tagjoin.runtime.task.RowFile;
import tagjoin.spec.Side;
import tagjoin.storage.Attempt;
import tagjoin.storage.StoredFile;

/**
 * Runs a job for each {@link RuleGroup} of a join, one after another. Each writes its share of the
 * result, and stores the rows that it leaves for the next. If rules that share a job run out of
 * memory, it goes on with one job for each rule.
 */
public final class RuleJobs {
  /**
   * What every task knows.
   *
   * @param firstPart what it adds to its number, so that no part has the name of an earlier rule's
   */
  record Settings(
      RuleGroup group, Resources resources, int buckets, List<RowFile> listed, int firstPart) {
    String folderOfRest(Side side) {
      return "step-"
          + group.join().number()
          + "/after-rule-"
          + (group.first() + group.size())
          + "/"
          + side;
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

  /** Whether several rules may run as one job. */
  private boolean fuses;

  /** {@code rowsOf} gives the rows of a table or an earlier step. */
  public RuleJobs(
      Function<String, StoredRows> rowsOf, Engine engine, Attempt attempt, boolean fuses) {
    this.fuses = fuses;
    this.rowsOf = rowsOf;
    this.engine = engine;
    this.attempt = attempt;
  }

  public void run(JoinStep join, Origins origins) throws IOException {
    Function<Side, StoredRows> rest = side -> rowsOf.apply(join.input(side).source());
    List<RuleStep> steps = RuleStep.allOf(join, origins);
    int next = 0;
    while (next < steps.size()) {
      SortedShuffle shuffle =
          shuffleFor(steps.get(next), rest.apply(Side.LEFT).plus(rest.apply(Side.RIGHT)));
      RuleGroup group = longest(RuleGroup.of(join, origins, next), rest, shuffle.reducers());
      RuleInput input = new RuleInput(group.size(), rest.apply(Side.LEFT), rest.apply(Side.RIGHT));
      try {
        rest = run(group, input, shuffle);
        inputs.add(input);
        next += group.size();
      } catch (TagjoinException failure) {
        // Each rule of a group has its own buffers, and a very long row can fill them all.
        if (group.size() == 1 || !OutOfMemory.caused(failure)) {
          throw failure;
        }
        engine
            .progress()
            .say("join: out of memory in one pass, so running the rules one at a time");
        fuses = false;
      }
    }
  }

  private SortedShuffle shuffleFor(RuleStep step, StoredRows rows) {
    return SortedShuffle.of(
        (long) (rows.unpackedBytes() * step.growthByKeys()),
        rows.growthUnpacked() * step.growthByKeys(),
        engine.resources());
  }

  /**
   * Adds the later rules that can share the shuffle. It stops at one with a frequent key, such as
   * an account, which would crowd the earlier rules' rows into a few buckets.
   */
  private RuleGroup longest(RuleGroup group, Function<Side, StoredRows> rows, int reducers)
      throws IOException {
    RuleGroup longer = group.withNext().orElse(null);
    if (!fuses || longer == null) {
      return group;
    }
    KeySample sample = new KeySample(group.join(), reducers);
    for (Side side : Side.BOTH) {
      sample.add(
          side,
          longer.lastStep().rule().key(side),
          rows.apply(side),
          attempt.work(),
          engine.conf());
    }
    return sample.hasAFrequentKey() ? group : longest(longer, rows, reducers);
  }

  /** Returns each side's rows that the group has left. */
  private Function<Side, StoredRows> run(RuleGroup group, RuleInput input, SortedShuffle shuffle)
      throws IOException {
    Resources resources = engine.resources();
    List<RowFile> listed =
        RowFile.of(
            group.firstStep().listedSource().map(rowsOf).orElse(StoredRows.NONE).files(),
            attempt.work());
    Settings settings = new Settings(group, resources, shuffle.buckets(), listed, parts);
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
                "join " + group.title(),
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
    return side ->
        new StoredRows(
            tasks.stream()
                .mapToLong(task -> side.pick(task.restOfLeft(), task.restOfRight()))
                .sum(),
            attempt.filesIn(settings.folderOfRest(side), result.files()));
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
