package tagjoin.pipeline;

import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import tagjoin.ingest.SniffedInputs;
import tagjoin.ingest.listing.FileVersions;
import tagjoin.ingest.listing.Inputs;
import tagjoin.pipeline.commit.Commit;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.work.Attempts;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.report.Report;
import tagjoin.report.summary.RunSummary;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Stage;
import tagjoin.validate.check.Accepted;

/** A run that holds the lock and has validated its join, so that only publishing is left. */
public record ProvedRun(
    WorkFolder work, Commit commit, RunSummary summary, Report.Provenance provenance)
    implements Closeable {

  public static ProvedRun of(JobSpec job, Committer output, Engine engine) throws IOException {
    WorkFolder work = WorkFolder.lock(output.path(), engine);
    Commit commit = output.begin(work, Progress.SILENT);
    commit.recover();
    Inputs inputs = output.listInputs(job, engine, new FileVersions());
    Stages stages =
        new Stages(
            job,
            SniffedInputs.of(job, inputs, engine),
            engine,
            new Attempts(work),
            commit,
            new Accepted(Set.of()));
    stages.bringUpTo(Stage.VALIDATE);
    RunSummary summary =
        stages.summary(
            Instant.EPOCH, RunSummary.Status.PUBLISHED, null, List.of(), stages.verdict());
    return new ProvedRun(work, commit, summary, Pipeline.provenance(job, inputs));
  }

  public Report publish(boolean replace) throws IOException {
    return commit.publish(summary, "the page", provenance, replace);
  }

  @Override
  public void close() throws IOException {
    work.close();
  }
}
