package tagjoin.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import tagjoin.pipeline.LaterNights;
import tagjoin.pipeline.Outcome;
import tagjoin.pipeline.Pipeline;
import tagjoin.pipeline.RunSettings;
import tagjoin.runtime.Engine;
import tagjoin.spec.JobSpec;

/** What one run adds to its {@link Job}. Each method returns a changed copy. */
public final class RunOptions {
  /** Runs every stage, replaces nothing, and compares the night with earlier ones. */
  public static final RunOptions DEFAULT =
      new RunOptions(RunSettings.DEFAULT, Stage.PUBLISH, false);

  /** The stages of a run, in order. */
  public enum Stage {
    INGEST,
    JOIN,
    VALIDATE,
    PUBLISH;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final RunSettings settings;
  private final Stage last;
  private final boolean needsTheStageBefore;

  private RunOptions(RunSettings settings, Stage last, boolean needsTheStageBefore) {
    this.settings = settings;
    this.last = last;
    this.needsTheStageBefore = needsTheStageBefore;
  }

  /** Whether the run may replace an output that tagjoin published, as under {@code --replace}. */
  public RunOptions replacing(boolean replace) {
    return with(settings.withReplace(replace));
  }

  /** Lets these checks fail on this run, as {@code --accept orders.max_change} does. */
  public RunOptions accepting(List<String> checks) {
    return with(settings.withAccept(checks));
  }

  /**
   * Whether the run replaces its output and then redoes each later night, as under {@code
   * --and-later}. The result is that of the night that failed, or else of the first.
   */
  public RunOptions andLater(boolean redo) {
    return with(settings.withAndLater(redo));
  }

  /** For a job that runs once, whose earlier outputs say nothing about this one. */
  public RunOptions withoutHistory() {
    return with(settings.withoutHistory());
  }

  /**
   * Names the file that you send Hadoop's log to. A run that stops copies it to its work folder.
   */
  public RunOptions withLog(Path file) {
    return with(settings.withLog(file));
  }

  /** Stops after this stage. Any earlier one that is missing or stale is run first. */
  public RunOptions upTo(Stage stage) {
    return new RunOptions(settings, stage, false);
  }

  /**
   * The same, but it is a mistake if the stage before has never run, as for {@code tagjoin stage}.
   */
  public RunOptions only(Stage stage) {
    return new RunOptions(settings, stage, true);
  }

  private RunOptions with(RunSettings changed) {
    return new RunOptions(changed, last, needsTheStageBefore);
  }

  Outcome run(Job job, Engine engine) throws IOException {
    JobSpec spec = job.toSpec();
    tagjoin.spec.Stage stage = tagjoin.spec.Stage.valueOf(last.name());
    Function<RunSettings, Outcome> night =
        own ->
            needsTheStageBefore
                ? Pipeline.runStage(stage, spec, own, engine)
                : Pipeline.runUpTo(stage, spec, own, engine);
    return settings.andLater()
        ? new LaterNights(spec, job::toSpecForNight, settings, engine).run(night)
        : night.apply(settings);
  }
}
