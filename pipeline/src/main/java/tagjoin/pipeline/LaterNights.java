package tagjoin.pipeline;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
import tagjoin.spec.DatedPath;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.spec.Stage;
import tagjoin.spec.TableSpec;
import tagjoin.validate.check.Accepted;

/**
 * Runs {@code --and-later}: one night, and then each published night after it in order. Each is a
 * run of its own, with one commit. If they are cut short, the reports show which nights are stale.
 * The same command then finds the others up to date, and goes on.
 *
 * @param job the first night's
 */
public record LaterNights(JobSpec job, Jobs jobs, RunSettings settings, Engine engine) {

  /** Fills in the job file for another night. */
  public interface Jobs {
    /**
     * Those of {@code params} that the job does not have are ignored. {@code out} is null unless it
     * takes the place of the job's own path.
     */
    JobSpec forNight(Map<String, String> params, @Nullable String out);
  }

  /**
   * Returns the outcome of the night that failed, or else that of the first. {@code firstNight} may
   * stop after a stage, and then no other night runs.
   */
  public Outcome run(Function<RunSettings, Outcome> firstNight) throws IOException {
    if (job.dated() == null) {
      throw TagjoinException.wrongJob(
          "--and-later needs a date in the output's path, by which it finds the later nights. Use"
              + " --replace.");
    }
    for (Chain.Night night : after(job).toList()) {
      checkInputs(night, jobOf(night));
    }
    Outcome first = firstNight.apply(settingsWith(settings.accept()));
    if (first.failure() != null || first.report().provenance() == null) {
      return first;
    }
    List<Outcome> later = new ArrayList<>();
    // Each next night is looked up anew, since a run may have put one back that a crash had moved
    // aside.
    for (JobSpec done = job; ; ) {
      Chain.Night night = after(done).findFirst().orElse(null);
      if (night == null) {
        return first.with(later);
      }
      done = jobOf(night);
      engine.progress().say("Redoing " + night.day() + ".");
      Outcome outcome =
          Pipeline.runUpTo(
              Stage.PUBLISH,
              done,
              settingsWith(Accepted.stillKnown(night.report().accepted(), done)),
              engine);
      if (outcome.failure() != null) {
        later.add(0, first);
        return outcome.with(later);
      }
      later.add(outcome);
    }
  }

  private Stream<Chain.Night> after(JobSpec night) throws IOException {
    return new Chain(night, Committers.forWriting(night.output().path(), engine.conf())).later();
  }

  private RunSettings settingsWith(List<String> accept) {
    return new RunSettings(true, accept, settings.usesHistory(), settings.log(), true);
  }

  private JobSpec jobOf(Chain.Night night) throws IOException {
    DatedPath dated = job.chained();
    Map<String, String> params =
        new HashMap<>(Objects.requireNonNullElse(night.report().params(), Map.of()));
    params.put(dated.param(), dated.valueOn(night.day()));
    JobSpec spec = jobs.forNight(params, dated.fromOut() ? dated.pathOn(night.day()) : null);
    if (!spec.output().path().resolve(engine.conf()).equals(night.output().path())) {
      throw cannotRedo(
          night,
          Message.of(
              "With its own parameters, the job would publish it in %s. Correct the output's path.",
              spec.output().path().written()));
    }
    return spec;
  }

  /** Throws unless a night's inputs are still there, and names those that have changed. */
  private void checkInputs(Chain.Night night, JobSpec spec) throws IOException {
    if (spec.paths().anyMatch(Location::isStandardInput)) {
      throw cannotRedo(
          night, Message.of("It read the standard input. Give the job a file for each night."));
    }
    Inputs inputs;
    try {
      inputs = night.output().listInputs(spec, engine, new FileVersions());
    } catch (TagjoinException missing) {
      throw cannotRedo(night, missing.message()).coded(missing.code());
    }
    Report.Provenance published = requireNonNull(night.report().provenance());
    Map<String, String> then = Objects.requireNonNullElse(published.inputs(), inputs.versions());
    Map<String, String> now = inputs.versions();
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
    TableSpec from = spec.table(spec.from());
    boolean sameForAllNights =
        !from.hasParamInPath() && from.conditions().equals(from.whereWithoutParams());
    if (sameForAllNights
        && inputs.of(from).files().stream()
            .anyMatch(file -> !Objects.equals(now.get(file.name()), then.get(file.name())))) {
      throw cannotRedo(
              night,
              Message.of(
                  "The path of '%s' has no date, and no longer has that night's rows. Keep each"
                      + " night's files under their date, and put ${%s} in the path.",
                  from.name(), job.chained().param()))
          .coded(ErrorCode.MISSING_INPUT);
    }
    List<String> changes = InputChanges.between(published, Pipeline.provenance(spec, inputs));
    if (!changes.isEmpty()) {
      engine
          .progress()
          .say("Since " + night.day() + " was published, " + Phrases.some(changes) + ".");
    }
  }

  private static TagjoinException cannotRedo(Chain.Night night, Message why) {
    return TagjoinException.wrongJob("--and-later cannot redo %s. %s", night.day(), why);
  }
}
