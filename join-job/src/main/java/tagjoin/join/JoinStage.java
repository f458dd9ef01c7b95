package tagjoin.join;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.row.Block;
import tagjoin.formats.output.PartFormats;
import tagjoin.formats.part.PartFormat;
import tagjoin.join.algorithm.JoinAlgorithms;
import tagjoin.join.match.RuleJobs;
import tagjoin.join.operator.JoinFiles;
import tagjoin.join.operator.JoinFiles.Summary;
import tagjoin.join.unique.UniqueJob;
import tagjoin.plan.JoinStep;
import tagjoin.plan.Plan;
import tagjoin.plan.Step;
import tagjoin.plan.UniqueStep;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.JoinResult;
import tagjoin.plan.result.JoinResult.JoinedStep;
import tagjoin.plan.result.KeySizeEstimator;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.Engine;
import tagjoin.runtime.OutOfMemory;
import tagjoin.runtime.task.AttemptOutputFormat;
import tagjoin.runtime.task.JobResult;
import tagjoin.spec.PartSettings;
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;
import tagjoin.storage.Attempt;
import tagjoin.storage.ChecksummedFiles;
import tagjoin.storage.StoredFile;

/**
 * The second stage. It runs one MapReduce job for each {@code unique}, and then for the joins:
 *
 * <ol>
 *   <li>It measures the right tables.
 *   <li>{@link FusedJoins} takes the next joins that can run as one job, each with its {@link
 *       StrategyChoice}.
 *   <li>{@link JoinJobPlanner} builds that job, and the engine runs it.
 *   <li>The tasks' summaries are added up into the {@link JoinResult}.
 * </ol>
 *
 * <p>A join by rules goes to {@link RuleJobs} instead. If fused joins run out of memory, the stage
 * goes on with one job for each join.
 */
public final class JoinStage {
  private final IngestResult ingested;
  private final Engine engine;
  private final Attempt attempt;
  private final JoinResult done = JoinResult.nothing();
  private final Map<String, RightRows> rights = new HashMap<>();

  /** Whether several joins, or several rules, may run as one job. */
  private boolean fuses;

  private JoinStage(IngestResult ingested, Engine engine, Attempt attempt, boolean fuses) {
    this.fuses = fuses;
    this.ingested = ingested;
    this.engine = engine;
    this.attempt = attempt;
  }

  public static JoinResult run(Plan plan, IngestResult ingested, Engine engine, Attempt attempt)
      throws IOException {
    return new JoinStage(ingested, engine, attempt, true).run(plan);
  }

  /** Runs the stage with one job for each join and each rule, which takes the least memory. */
  public static JoinResult runJoinByJoin(
      Plan plan, IngestResult ingested, Engine engine, Attempt attempt) throws IOException {
    return new JoinStage(ingested, engine, attempt, false).run(plan);
  }

  private JoinResult run(Plan plan) throws IOException {
    Plan placed = plan.withOrigins(ingested.origins());
    List<Step> steps = placed.steps();
    List<JoinStep> joins = placed.joins();
    for (int next = 0; next < steps.size(); ) {
      Step step = steps.get(next);
      next +=
          step.match(
              this::runUnique, join -> runJoins(joins.subList(join.number() - 1, joins.size())));
    }
    return done;
  }

  /** Returns how many steps it has done, as {@link #runJoins} does. */
  private int runUnique(UniqueStep step) throws IOException {
    StoredRows rows = done.named(step.source(), ingested).rows();
    done.uniques().put(step.name(), UniqueJob.run(step, rows, ingested.origins(), engine, attempt));
    return 1;
  }

  /** Runs as many of the remaining joins as fit in one job, and returns how many it has done. */
  private int runJoins(List<JoinStep> rest) throws IOException {
    if (rest.get(0).kind().rules().isPresent()) {
      runRules(rest.get(0));
      return 1;
    }
    for (JoinStep step : rest) {
      if (step.kind().rules().isEmpty() && !rights.containsKey(step.name())) {
        rights.put(step.name(), measure(step));
      }
    }
    StoredRows left = done.named(rest.get(0).left().source(), ingested).rows();
    FusedJoins fused =
        FusedJoins.first(
            fuses ? rest : rest.subList(0, 1),
            left.bytes(),
            step -> rightOf(step).size(),
            engine.resources());
    if (rest.get(0).spec().cancelsRepeats()) {
      runCancelling(fused, left);
      return 1;
    }
    try {
      run(fused, left);
      return fused.steps().size();
    } catch (TagjoinException failure) {
      // Fusing is planned from a sample of the keys, which can miss a few very long ones.
      if (fused.steps().size() == 1 || !OutOfMemory.caused(failure)) {
        throw failure;
      }
      engine.progress().say("join: out of memory in one pass, so running the joins one at a time");
      fuses = false;
      return 0;
    }
  }

  private void runRules(JoinStep step) throws IOException {
    RuleJobs jobs =
        new RuleJobs(source -> done.named(source, ingested).rows(), engine, attempt, fuses);
    jobs.run(step, ingested.origins());
    done.joins()
        .put(
            step.name(),
            joined(
                step,
                StrategyChoice.BY_RULES,
                jobs.reducers(),
                jobs.reducers(),
                false,
                jobs.files(),
                jobs.inputs()));
  }

  /**
   * Runs a join with "repeats: cancel". Most keys do not repeat, so it tries the quicker join by
   * keys first, and turns to rules if a matched key does.
   */
  private void runCancelling(FusedJoins fused, StoredRows left) throws IOException {
    JoinStep step = fused.steps().get(0);
    try {
      run(fused, left);
      JoinedStep byKeys = done.of(step);
      // No right key has repeated, so the counts differ only if a left one has. A table that was
      // joined in rounds can hide a repeat.
      if (byKeys.spilledRows() == 0
          && left.count() - byKeys.unmatchedLeft().count()
              == rightOf(step).rows().count() - byKeys.unmatchedRight().count()) {
        return;
      }
      attempt.delete(byKeys.files().toList(), engine.conf());
    } catch (TagjoinException failure) {
      if (failure.exit() != ExitCode.UNFIT_DATA) {
        throw failure;
      }
      AttemptOutputFormat.discardUncommitted(attempt, engine.conf());
    }
    engine.progress().say("join: a key may repeat, so cancelling the rows that are the same");
    runRules(step.cancelling());
  }

  private RightRows rightOf(JoinStep step) {
    return requireNonNull(rights.get(step.name()));
  }

  private RightRows measure(JoinStep step) throws IOException {
    FilteredTable right = done.named(step.right().source(), ingested);

    return new RightRows(
        step,
        right.rows(),
        JoinAlgorithms.of(step).readsFilteredRows() ? right.filtered() : StoredRows.NONE,
        KeySizeEstimator.bytesOf(step, right.rows(), attempt.work(), engine.conf()));
  }

  private void run(FusedJoins fused, StoredRows left) throws IOException {
    JoinJobPlanner job =
        new JoinJobPlanner(
            left,
            fused.steps().stream().map(this::rightOf).toList(),
            ingested.origins(),
            fused.room(engine.resources()),
            engine.conf(),
            attempt.work());
    JobResult result = engine.run(job.by(fused.strategy()), attempt, job.resources());
    List<Summary[]> maps = result.mapSummaries(Summary[].class);
    List<Summary[]> reducers = result.reduceSummaries(Summary[].class);
    List<Summary[]> joiningTasks = fused.strategy() == Strategy.BROADCAST ? maps : reducers;
    List<Summary[]> allTasks = Stream.concat(maps.stream(), reducers.stream()).toList();
    for (int i = 0; i < fused.steps().size(); i++) {
      JoinStep step = fused.steps().get(i);
      done.joins()
          .put(
              step.name(),
              joined(
                  step,
                  fused.choices().get(i),
                  at(i, allTasks),
                  at(i, joiningTasks),
                  i < fused.steps().size() - 1,
                  result.files(),
                  List.of()));
    }
  }

  /**
   * Adds up what all {@code tasks} said of one join. {@code joiningTasks} are those that paired
   * rows.
   */
  private JoinedStep joined(
      JoinStep step,
      StrategyChoice choice,
      List<Summary> tasks,
      List<Summary> joiningTasks,
      boolean pipelined,
      List<StoredFile> files,
      List<JoinResult.RuleInput> ruleInputs)
      throws IOException {
    BiFunction<String, ToLongFunction<Summary>, StoredRows> rowsIn =
        (folder, count) ->
            new StoredRows(tasks.stream().mapToLong(count).sum(), attempt.filesIn(folder, files));
    StoredRows output = rowsIn.apply(JoinFiles.outputFolder(step), Summary::rowsOut);
    return new JoinedStep(
        choice.strategy(),
        choice.reason(),
        joiningTasks.stream().map(Summary::rowsIn).toList(),
        tasks.stream().mapToLong(Summary::spilled).sum(),
        pipelined,
        attempt.name() + "/" + JoinFiles.outputFolder(step),
        output.files().isEmpty() ? new StoredRows(output.count(), emptyPart(step)) : output,
        rowsIn.apply(JoinFiles.unmatchedFolder(step, Side.LEFT), Summary::unmatchedLeft),
        rowsIn.apply(JoinFiles.unmatchedFolder(step, Side.RIGHT), Summary::unmatchedRight),
        attempt.filesIn(JoinFiles.pairsFolder(step), files),
        ruleInputs);
  }

  private static List<Summary> at(int join, List<Summary[]> tasks) {
    return tasks.stream().map(task -> task[join]).toList();
  }

  /** Writes a part without rows, so that readers of an empty result still see its columns. */
  private List<StoredFile> emptyPart(JoinStep step) throws IOException {
    PartSettings parts = step.parts();
    ChecksummedFiles files = attempt.files(engine.conf());
    if (parts != null) {
      PartFormat format = PartFormats.of(parts, step.columns(), engine.conf());
      format
          .create(
              files.createForOutput(JoinFiles.outputFolder(step) + "/" + PartFormat.heldName(0, 0)),
              Block.TARGET_BYTES)
          .close();
    }
    return files.made();
  }
}
