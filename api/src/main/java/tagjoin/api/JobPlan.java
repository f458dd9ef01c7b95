package tagjoin.api;

import java.util.List;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.pipeline.RunPlan;
import tagjoin.pipeline.summary.PlanLines;
import tagjoin.spec.JobSpec;
import tagjoin.validate.check.ReaderWarnings;

/**
 * What a run would read and do. Making it reads only the start of each file, and writes nothing.
 */
public final class JobPlan {
  private final JobSpec job;
  private final RunPlan plan;
  private final boolean onCluster;

  /** A column of the output, with a type such as {@code string} or {@code decimal(9,2)}. */
  public record OutputColumn(String name, String type) {}

  JobPlan(JobSpec job, RunPlan plan, boolean onCluster) {
    this.job = job;
    this.plan = plan;
    this.onCluster = onCluster;
  }

  /** The output's columns, in order. */
  public List<OutputColumn> columns() {
    return job.output().parts().stored(plan.columns()).stream()
        .map(column -> new OutputColumn(column.name(), column.type().toString()))
        .toList();
  }

  /**
   * What {@code tagjoin plan} prints: each table's files and columns, each step, and the output.
   */
  public List<String> lines() {
    return PlanLines.of(job, plan, onCluster).stream().map(Phrases::visible).toList();
  }

  /** What might make an engine such as Hive or Spark misread the output. */
  public List<String> readerWarnings() {
    return new ReaderWarnings(job.output())
        .ofColumns(plan.columns()).stream().map(Message::text).toList();
  }

  /**
   * The lines of the statement that makes a Hive table over the output.
   *
   * @throws ProblemException if Hive could not read it rightly. The message names the settings
   */
  public List<String> hiveTable() {
    return ProblemException.guarding(plan.hiveTable()::ddl);
  }
}
