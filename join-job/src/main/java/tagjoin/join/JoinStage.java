package tagjoin.join;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import tagjoin.core.format.PartFormat;
import tagjoin.core.job.PartSettings;
import tagjoin.core.job.Side;
import tagjoin.core.job.Strategy;
import tagjoin.core.mapreduce.Engine;
import tagjoin.core.mapreduce.JobResult;
import tagjoin.core.output.PartFormats;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.plan.Plan;
import tagjoin.core.plan.Step;
import tagjoin.core.plan.TimeColumns;
import tagjoin.core.plan.UniqueStep;
import tagjoin.core.result.Ingested;
import tagjoin.core.result.Joined;
import tagjoin.core.result.Joined.JoinedStep;
import tagjoin.core.result.Sifted;
import tagjoin.core.result.StoredRows;
import tagjoin.core.row.Block;
import tagjoin.core.storage.Attempt;
import tagjoin.core.storage.ChecksummedFiles;
import tagjoin.core.storage.StoredFile;
import tagjoin.join.match.JoinFiles;
import tagjoin.join.unique.UniqueJob;

/** The second stage: one job for each step of the plan, in order. */
public final class JoinStage {
  private JoinStage() {}

  public static Joined run(Plan plan, Ingested ingested, Engine engine, Attempt attempt)
      throws IOException {
    Joined done = Joined.nothing();
    for (Step step : plan.steps()) {
      if (step instanceof UniqueStep unique) {
        done.uniques()
            .put(
                step.name(),
                UniqueJob.run(
                    unique,
                    done.named(unique.source(), ingested).rows(),
                    ingested.origins(),
                    engine,
                    attempt));
      } else if (step instanceof JoinStep join) {
        Sifted left = done.named(join.left().source(), ingested);
        Sifted right = done.named(join.right().source(), ingested);
        TimeColumns time = join.right().time();
        StoredRows ending =
            time != null && time.endsAtNextStart() ? right.filtered() : StoredRows.NONE;
        done.joins()
            .put(
                step.name(),
                run(
                    new StepJob(
                        join,
                        left.rows(),
                        right.rows(),
                        ending,
                        ingested.origins(),
                        engine,
                        attempt.work()),
                    attempt));
      }
    }
    return done;
  }

  private static JoinedStep run(StepJob job, Attempt attempt) throws IOException {
    JoinStep step = job.step();
    Engine engine = job.engine();
    StrategyChoice choice =
        StrategyChoice.of(
            step.spec(),
            job.left().bytes(),
            job.right().count(),
            job.right().bytes() + job.filtered().bytes(),
            engine.resources());
    JobResult result = engine.run(job.by(choice.strategy()), attempt);
    List<JoinFiles.Summary> maps = result.mapSummaries(JoinFiles.Summary.class);
    List<JoinFiles.Summary> reducers = result.reduceSummaries(JoinFiles.Summary.class);
    long rows =
        Stream.concat(maps.stream(), reducers.stream()).mapToLong(JoinFiles.Summary::rowsOut).sum();
    List<StoredFile> output = attempt.filesIn(JoinFiles.outputFolder(step), result.files());
    return new JoinedStep(
        choice.strategy(),
        choice.reason(),
        (choice.strategy() == Strategy.BROADCAST ? maps : reducers)
            .stream().map(JoinFiles.Summary::rowsIn).toList(),
        reducers.stream().mapToLong(JoinFiles.Summary::spilled).sum(),
        attempt.name() + "/" + JoinFiles.outputFolder(step),
        new StoredRows(rows, output.isEmpty() ? emptyPart(step, engine.conf(), attempt) : output),
        attempt.filesIn(JoinFiles.unmatchedFolder(step, Side.LEFT), result.files()),
        attempt.filesIn(JoinFiles.unmatchedFolder(step, Side.RIGHT), result.files()),
        attempt.filesIn(JoinFiles.pairsFolder(step), result.files()));
  }

  /** A result with no rows still tells its readers its columns. */
  private static List<StoredFile> emptyPart(JoinStep step, Configuration conf, Attempt attempt)
      throws IOException {
    PartSettings parts = step.parts();
    ChecksummedFiles files = attempt.files(conf);
    if (parts != null) {
      PartFormat format = PartFormats.of(parts, step.columns(), conf);
      format
          .create(
              files.create(JoinFiles.outputFolder(step) + "/" + PartFormat.heldName(0, 0)),
              Block.TARGET_BYTES)
          .close();
    }
    return files.made();
  }
}
