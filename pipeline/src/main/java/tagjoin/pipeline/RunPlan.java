package tagjoin.pipeline;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import tagjoin.core.job.Compression;
import tagjoin.core.job.JobSpec;
import tagjoin.core.mapreduce.Engine;
import tagjoin.core.mapreduce.Resources;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.plan.JoinPlanner;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.type.Column;
import tagjoin.ingest.Survey;
import tagjoin.ingest.TableSurvey;
import tagjoin.ingest.form.CsvLayout;
import tagjoin.ingest.form.FileForm;
import tagjoin.ingest.listing.Inputs;
import tagjoin.ingest.listing.Stamps;
import tagjoin.join.StrategyChoice;
import tagjoin.pipeline.publish.Destination;

/**
 * What a run would read and do, found without writing anything.
 *
 * @param choices one for each step, from the files' sizes; a run chooses again from ingest's counts
 * @param outlook what would become of the output
 */
public record RunPlan(
    Survey survey, List<JoinStep> steps, List<StrategyChoice> choices, Path out, String outlook) {
  /** Rough figures for guessing a table's size from its files. */
  private static final int PACKED_RATIO = 4;

  private static final int BYTES_PER_FIELD = 10;

  public static RunPlan of(JobSpec job, boolean replace, Engine engine) throws IOException {
    Destination destination = Destination.of(job.output().path(), engine.conf());
    Inputs inputs = destination.listInputs(job, engine.conf(), new Stamps());
    Survey survey = Survey.of(job, inputs, engine.conf());
    List<JoinStep> steps = JoinPlanner.plan(job, table -> survey.table(table).columns());
    List<StrategyChoice> choices =
        steps.stream().map(step -> guess(step, survey, engine.resources())).toList();
    String outlook;
    try {
      engine.checkPaths(job);
      boolean done = destination.upToDate(Pipeline.provenance(job, inputs), replace).isPresent();
      outlook =
          done
              ? "It is up to date."
              : destination.isVacant() ? "A run would publish it." : "A run would replace it.";
    } catch (TagjoinException refusal) {
      outlook = "A run would stop: " + refusal.getMessage();
    }
    return new RunPlan(survey, steps, choices, destination.path(), outlook);
  }

  /** The output's. */
  public List<Column> columns() {
    return steps.get(steps.size() - 1).columns();
  }

  private static StrategyChoice guess(JoinStep step, Survey survey, Resources resources) {
    TableSurvey right = survey.table(step.right().name());
    long rows = textBytes(right) / ((long) BYTES_PER_FIELD * right.columns().size());
    try {
      return StrategyChoice.of(
          step.spec(),
          textBytes(survey.table(step.left().tables().get(0))),
          rows,
          textBytes(right),
          resources);
    } catch (TagjoinException refusal) {
      return new StrategyChoice(
          step.spec().strategy(), "a run may refuse it. " + refusal.getMessage());
    }
  }

  private static long textBytes(TableSurvey table) {
    long bytes = 0;
    for (FileForm form : table.forms()) {
      CsvLayout csv = form.csv();
      bytes +=
          form.file().bytes()
              * (csv == null || csv.packaging().compression() != Compression.NONE
                  ? PACKED_RATIO
                  : 1);
    }
    return bytes;
  }
}
