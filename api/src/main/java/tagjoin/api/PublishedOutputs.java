package tagjoin.api;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Causes;
import tagjoin.common.message.TagjoinException;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.commit.Nights;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.pipeline.commit.Verification;
import tagjoin.report.Report;
import tagjoin.spec.DatedPath;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.storage.Storage;

/** Finds and checks the outputs that lie at or below one path. */
record PublishedOutputs(Committer table, ProgressListener listener) {
  /** Stands for a parameter that has no value, such as the date. */
  static final String ANY = "\uFFFF";

  /** The folder that holds all the job's nights. */
  static Location folderOf(JobSpec job) {
    DatedPath dated = job.dated();
    return (dated == null ? job.output().path() : dated.table()).above(name -> name.contains(ANY));
  }

  /** {@code job} is null for the runs of any job. */
  List<PastRun> history(@Nullable String job, Map<String, String> params) throws IOException {
    Nights found = table.nights();
    found
        .closed()
        .forEach(
            closed ->
                listener.say(
                    "Skipped " + Storage.show(closed) + ", which you have no permission to read."));
    List<PastRun> runs = new ArrayList<>();
    for (Nights.Night night : found.nights()) {
      for (Report report : reportsOf(night)) {
        Map<String, String> own = report.params();
        if ((job == null || report.job().equals(job))
            && (own == null || own.entrySet().containsAll(params.entrySet()))) {
          runs.add(new PastRun(nameOf(night.output().path()), report));
        }
      }
    }
    if (runs.isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s holds no output of %s. Give a job file that has run, or the folder that holds its"
              + " dated outputs.",
          Storage.show(table.path()), job == null ? "tagjoin's" : job);
    }
    return runs;
  }

  private String nameOf(Path night) {
    return night.equals(table.path())
        ? night.getName()
        : night
            .toUri()
            .getPath()
            .substring(table.path().toUri().getPath().length())
            .replaceFirst("^/", "");
  }

  /** What is published, and then a later run that stopped. */
  private List<Report> reportsOf(Nights.Night night) {
    List<Report> reports = new ArrayList<>();
    try {
      if (night.published()) {
        reports.add(
            night
                .output()
                .published()
                .orElseThrow(() -> new IOException("its report is damaged or gone"))
                .report());
      }
      night.output().stopped().map(RunFiles::report).ifPresent(reports::add);
    } catch (IOException | TagjoinException e) {
      listener.say("Skipped " + Storage.show(night.output().path()) + ": " + Causes.describe(e));
    }
    return reports;
  }

  /** An output that was asked for by its own path keeps {@code written} as its name. */
  List<OutputCheck> verify(String written) throws IOException {
    Nights found = table.nights();
    List<Committer> outputs =
        found.nights().stream().filter(Nights.Night::published).map(Nights.Night::output).toList();
    if (outputs.isEmpty() || outputs.get(0).path().equals(table.path())) {
      return List.of(checkOf(written, table.verify()));
    }
    found
        .closed()
        .forEach(
            closed ->
                listener.say(
                    "Not checked, since you have no permission to read it: "
                        + Storage.show(closed)));
    List<OutputCheck> checks = new ArrayList<>();
    for (Committer output : outputs) {
      String name = Storage.show(output.path());
      try {
        checks.add(checkOf(name, output.verify()));
      } catch (TagjoinException unreadable) {
        checks.add(
            new OutputCheck(
                name, Optional.empty(), List.of(unreadable.message().text()), List.of()));
      }
    }
    return checks;
  }

  private static OutputCheck checkOf(String name, Verification found) {
    return new OutputCheck(name, Optional.of(found.report()), found.problems(), found.closed());
  }
}
