package tagjoin.api;

import static tagjoin.api.PublishedOutputs.keyOf;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import tagjoin.common.message.TagjoinException;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.commit.Nights;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.pipeline.commit.Verification;
import tagjoin.report.Report;
import tagjoin.report.chain.StaleNights;
import tagjoin.storage.Storage;

/** Checks the outputs at or below one path, for {@code verify}. */
record OutputChecks(Committer place, ProgressListener listener) {
  /**
   * Checks those that ran with {@code params}. An output that was asked for by its own path keeps
   * {@code written} as its name.
   */
  List<OutputCheck> verify(String written, Map<String, String> params) throws IOException {
    Nights found = place.nights();
    List<Committer> outputs =
        found.nights().stream().filter(Nights.Found::published).map(Nights.Found::output).toList();
    if (outputs.isEmpty() || outputs.get(0).path().equals(place.path())) {
      return List.of(checkOf(written, place.verify()));
    }
    for (Path closed : found.closed()) {
      listener.say("Not checked, since you have no permission to read it: " + Storage.show(closed));
    }
    Map<String, OutputCheck> checks = new LinkedHashMap<>();
    // The others' reports are needed too, since an output is stale by what came before it.
    Map<String, Report> reports = new HashMap<>();
    for (Committer output : outputs) {
      Optional<Report> report = reportOf(output);
      report.ifPresent(own -> reports.put(keyOf(output.path()), own));
      if (report.isEmpty() || PublishedOutputs.ranWith(report.get(), params)) {
        checks.put(keyOf(output.path()), checkOf(output));
      }
    }
    if (checks.isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s holds no output that ran with these parameters. See tagjoin history.", place.name());
    }
    faultsAmong(reports)
        .forEach(
            (path, fault) -> checks.computeIfPresent(path, (same, check) -> check.asStale(fault)));
    return List.copyOf(checks.values());
  }

  private static Optional<Report> reportOf(Committer output) {
    try {
      return output.published().map(RunFiles::report);
    } catch (IOException | TagjoinException explainedByItsCheck) {
      return Optional.empty();
    }
  }

  /** Why an output that is sound by itself does not belong among the others, by its path. */
  private Map<String, String> faultsAmong(Map<String, Report> reports) {
    Map<String, String> faults = new HashMap<>();
    StaleNights.among(keyOf(place.path()), reports)
        .forEach(
            (path, link) ->
                faults.put(
                    path,
                    link.fault()
                        + ". Run the job for "
                        + link.nightToRedo()
                        + " with --and-later."));
    StaleNights.copiesAmong(reports)
        .forEach(
            (path, original) ->
                faults.put(
                    path,
                    "it is a copy of "
                        + original
                        + ", so the table has its rows twice. Move it out of the table's folder."));
    return faults;
  }

  private static OutputCheck checkOf(Committer output) throws IOException {
    String name = output.name();
    try {
      return checkOf(name, output.verify());
    } catch (TagjoinException unreadable) {
      return new OutputCheck(
          name,
          Optional.empty(),
          List.of(unreadable.message().text()),
          0,
          List.of(),
          List.of(),
          Optional.empty());
    }
  }

  private static OutputCheck checkOf(String name, Verification found) {
    return new OutputCheck(
        name,
        Optional.of(found.report()),
        found.problems(),
        found.checkedFiles(),
        found.closed(),
        found.notes(),
        Optional.empty());
  }
}
