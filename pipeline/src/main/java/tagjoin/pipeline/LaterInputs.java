package tagjoin.pipeline;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.listing.FileVersions;
import tagjoin.ingest.listing.Inputs;
import tagjoin.pipeline.chain.Chain;
import tagjoin.pipeline.commit.InputChanges;
import tagjoin.report.Report;
import tagjoin.runtime.Engine;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.spec.TableSpec;

/**
 * Checks, before {@code --and-later} changes anything, that each later night can get its own rows
 * again.
 */
record LaterInputs(JobSpec first, Engine engine) {

  /** Throws unless a night's inputs are still there, and names those that have changed. */
  void check(Chain.Night night, JobSpec job) throws IOException {
    if (job.paths().anyMatch(Location::isStandardInput)) {
      throw cannotRedo(
          night, Message.of("It read the standard input. Give the job a file for each night."));
    }
    Inputs inputs = list(night, job);
    Report.Provenance published = requireNonNull(night.report().provenance());
    Map<String, String> now = inputs.versions();
    Map<String, String> then = Objects.requireNonNullElse(published.inputs(), now);
    // A file under a new name may be a correction, or the same one compressed.
    if (now.size() < then.size()) {
      List<String> gone = then.keySet().stream().filter(name -> !now.containsKey(name)).toList();
      throw cannotRedo(
              night,
              Message.of(
                  "It read %s, which the job no longer finds. Put that back. To do without it, move"
                      + " that night's output away, and run the night yourself afterwards.",
                  Phrases.some(gone)))
          .coded(ErrorCode.MISSING_INPUT);
    }
    List<String> changes = InputChanges.between(published, Pipeline.provenance(job, inputs));
    if (!changes.isEmpty()) {
      engine
          .progress()
          .say("Since " + night.day() + " was published, " + Phrases.some(changes) + ".");
    }
  }

  /**
   * Throws if the first night and a later one would read the same rows of the {@code from} table,
   * although its files have changed since one of {@code published}. That is so where each night's
   * drop overwrites the last.
   */
  void refuseOverwrittenDrop(Chain.Night later, JobSpec job, List<Chain.Night> published)
      throws IOException {
    TableSpec from = job.table(job.from());
    TableSpec ofFirst = first.table(first.from());
    if (!from.hasTheSourceOf(ofFirst) || !from.conditions().equals(ofFirst.conditions())) {
      return;
    }
    Inputs inputs = list(later, job);
    Map<String, String> now = inputs.of(from).versions();
    for (Chain.Night night : published) {
      Map<String, String> then = requireNonNull(night.report().provenance()).inputs();
      if (then != null && !then.entrySet().containsAll(now.entrySet())) {
        throw cannotRedo(
                later,
                Message.of(
                    "The path of '%s' has no date, and no longer has the rows of %s, so every night"
                        + " would get the same ones. Keep each night's files under their date, and"
                        + " put ${%s} in the path.",
                    from.name(), night.day(), first.chained().param()))
            .coded(ErrorCode.MISSING_INPUT);
      }
    }
  }

  private Inputs list(Chain.Night night, JobSpec job) throws IOException {
    try {
      return night.output().listInputs(job, engine, new FileVersions());
    } catch (TagjoinException missing) {
      throw cannotRedo(night, missing.message()).coded(missing.code());
    }
  }

  static TagjoinException cannotRedo(Chain.Night night, Message why) {
    return TagjoinException.wrongJob("--and-later cannot redo %s. %s", night.day(), why);
  }
}
