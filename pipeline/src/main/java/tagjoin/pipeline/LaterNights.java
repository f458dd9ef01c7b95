package tagjoin.pipeline;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.pipeline.chain.Chain;
import tagjoin.runtime.Engine;
import tagjoin.spec.DatedPath;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Stage;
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
    checkInputs();
    Outcome first = firstNight.apply(settingsWith(settings.accept()));
    if (first.failure() != null || first.report().provenance() == null) {
      return first;
    }
    List<Outcome> later = new ArrayList<>();
    // Each next night is looked up anew, since a run may have put one back that a crash had moved
    // aside.
    for (JobSpec done = job; ; ) {
      Chain.Night night = chainOf(done).later().findFirst().orElse(null);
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

  private void checkInputs() throws IOException {
    Chain chain = chainOf(job);
    LaterInputs inputs = new LaterInputs(job, engine);
    for (Chain.Night night : chain.later().toList()) {
      JobSpec own = jobOf(night);
      inputs.check(night, own);
      inputs.refuseOverwrittenDrop(
          night,
          own,
          Stream.of(chain.before(), chain.own(), Optional.of(night))
              .flatMap(Optional::stream)
              .toList());
    }
  }

  private Chain chainOf(JobSpec night) throws IOException {
    return new Chain(night, Committers.forWriting(night, engine.conf()));
  }

  private RunSettings settingsWith(List<String> accept) {
    return settings.withReplace(true).withAccept(accept).withAndLater(true);
  }

  private JobSpec jobOf(Chain.Night night) throws IOException {
    DatedPath dated = job.chained();
    Map<String, String> params =
        new HashMap<>(Objects.requireNonNullElse(night.report().params(), Map.of()));
    params.put(dated.param(), dated.valueOn(night.day()));
    JobSpec spec = jobs.forNight(params, dated.fromOut() ? dated.pathOn(night.day()) : null);
    if (!spec.output().path().resolve(engine.conf()).equals(night.output().path())) {
      throw LaterInputs.cannotRedo(
          night,
          Message.of(
              "With its own parameters, the job would publish it in %s. Correct the output's path.",
              spec.output().path().written()));
    }
    return spec;
  }
}
