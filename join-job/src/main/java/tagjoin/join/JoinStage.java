package tagjoin.join;

import java.io.IOException;
import java.util.ArrayList;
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
import tagjoin.core.result.Ingested;
import tagjoin.core.result.Joined;
import tagjoin.core.result.Joined.JoinedStep;
import tagjoin.core.result.StoredRows;
import tagjoin.core.row.Block;
import tagjoin.core.storage.Attempt;
import tagjoin.core.storage.ChecksummedFiles;
import tagjoin.core.storage.StoredFile;
import tagjoin.join.match.JoinFiles;

/** The second stage: one job for each join, in order. */
public final class JoinStage {
  private JoinStage() {}

  public static Joined run(List<JoinStep> steps, Ingested ingested, Engine engine, Attempt attempt)
      throws IOException {
    List<JoinedStep> done = new ArrayList<>();
    for (JoinStep step : steps) {
      Joined soFar = new Joined(done);
      StoredRows left = soFar.input(step, Side.LEFT, ingested);
      StoredRows right = soFar.input(step, Side.RIGHT, ingested);
      StrategyChoice choice =
          StrategyChoice.of(
              step.spec(), left.bytes(), right.count(), right.bytes(), engine.resources());
      StepJob job = new StepJob(step, left, right, ingested.origins(), engine, attempt.work());
      JobResult result = engine.run(job.by(choice.strategy()), attempt);

      List<JoinFiles.Summary> maps = result.mapSummaries(JoinFiles.Summary.class);
      List<JoinFiles.Summary> reducers = result.reduceSummaries(JoinFiles.Summary.class);
      long rows =
          Stream.concat(maps.stream(), reducers.stream())
              .mapToLong(JoinFiles.Summary::rowsOut)
              .sum();
      List<StoredFile> output = attempt.filesIn(JoinFiles.outputFolder(step), result.files());
      done.add(
          new JoinedStep(
              choice.strategy(),
              choice.reason(),
              (choice.strategy() == Strategy.BROADCAST ? maps : reducers)
                  .stream().map(JoinFiles.Summary::rowsIn).toList(),
              reducers.stream().mapToLong(JoinFiles.Summary::spilled).sum(),
              attempt.name() + "/" + JoinFiles.outputFolder(step),
              new StoredRows(
                  rows, output.isEmpty() ? emptyPart(step, engine.conf(), attempt) : output),
              attempt.filesIn(JoinFiles.unmatchedFolder(step, Side.LEFT), result.files()),
              attempt.filesIn(JoinFiles.unmatchedFolder(step, Side.RIGHT), result.files())));
    }
    return new Joined(done);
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
