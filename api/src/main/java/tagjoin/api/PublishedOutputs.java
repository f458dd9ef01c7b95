package tagjoin.api;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Causes;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.commit.Nights;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.pipeline.trace.Trace;
import tagjoin.report.Report;
import tagjoin.report.chain.Link;
import tagjoin.report.chain.StaleNights;
import tagjoin.spec.DatedPath;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.storage.Storage;

/** Finds the runs at or below one path, for {@code history} and {@code trace}. */
record PublishedOutputs(Committer place, ProgressListener listener) {
  /** Stands for a parameter that has no value, such as the date. */
  static final String ANY = "\uFFFF";

  /** A published output, or a later run for the same path that stopped. */
  private record Run(Path out, RunFiles files, boolean stale) {
    Optional<LocalDate> day() {
      return StaleNights.nightOf(keyOf(out), files.report());
    }
  }

  /** The folder that holds all the job's nights. */
  static Location folderOf(JobSpec job) {
    DatedPath dated = job.dated();
    return (dated == null ? job.output().path() : dated.table()).above(name -> name.contains(ANY));
  }

  /** {@code job} is null for the runs of any job. */
  List<PastRun> history(@Nullable String job, Map<String, String> params) throws IOException {
    return runs(job, params).stream()
        .map(run -> new PastRun(nameOf(run.out()), run.files().report(), run.stale()))
        .toList();
  }

  /**
   * The published nights that a query covers. The listener hears of those that are stale or
   * stopped.
   */
  List<Trace.Output> toTrace(@Nullable String job, Map<String, String> params, TraceQuery query)
      throws IOException {
    List<Trace.Output> nights = new ArrayList<>();
    List<String> stopped = new ArrayList<>();
    List<String> stale = new ArrayList<>();
    Set<String> otherJobs = new TreeSet<>();
    List<Run> runs = runs(null, params);
    Map<Optional<LocalDate>, Long> outputsByDay =
        runs.stream()
            .filter(run -> run.files().report().provenance() != null)
            .collect(Collectors.groupingBy(Run::day, Collectors.counting()));
    for (Run run : runs) {
      if (job != null && !run.files().report().job().equals(job)) {
        otherJobs.add(run.files().report().job());
        continue;
      }
      Optional<LocalDate> day = run.day();
      // Several outputs of one day, such as those of two regions, are told apart by their paths.
      String name =
          day.isPresent() && outputsByDay.getOrDefault(day, 0L) <= 1
              ? day.get().toString()
              : nameOf(run.out());
      if (query.covers(day) && run.files().report().provenance() == null) {
        stopped.add(name);
      } else if (query.covers(day)) {
        nights.add(new Trace.Output(name, run.files()));
        if (run.stale()) {
          stale.add(name);
        }
      }
    }
    if (!otherJobs.isEmpty()) {
      listener.say(
          "Not searched: the outputs of jobs with other names ("
              + Phrases.some(otherJobs)
              + "). To search them too, give their folder in place of the job file.");
    }
    if (!stopped.isEmpty()) {
      listener.say(
          "Not searched: the runs that published nothing (" + Phrases.some(stopped) + ").");
    }
    if (!stale.isEmpty()) {
      listener.say(
          "These nights are stale, so a row may be missing or shown twice: "
              + Phrases.some(stale)
              + ".");
    }
    if (nights.isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s has no published night to search. See tagjoin history, and check --from and"
              + " --through.",
          place.name());
    }
    return nights;
  }

  private List<Run> runs(@Nullable String job, Map<String, String> params) throws IOException {
    Nights found = place.nights();
    found
        .closed()
        .forEach(
            closed ->
                listener.say(
                    "Skipped " + Storage.show(closed) + ", which you have no permission to read."));
    Map<Path, List<RunFiles>> byOutput = new LinkedHashMap<>();
    Map<String, Report> published = new HashMap<>();
    for (Nights.Found night : found.nights()) {
      List<RunFiles> own = runsOf(night);
      byOutput.put(night.output().path(), own);
      own.stream()
          .map(RunFiles::report)
          .filter(report -> report.provenance() != null)
          .forEach(report -> published.put(keyOf(night.output().path()), report));
    }
    Map<String, Link> stale = StaleNights.among(keyOf(place.path()), published);
    List<Run> runs = new ArrayList<>();
    byOutput.forEach(
        (out, all) -> {
          for (RunFiles run : all) {
            if ((job == null || run.report().job().equals(job)) && ranWith(run.report(), params)) {
              runs.add(
                  new Run(
                      out,
                      run,
                      run.report().provenance() != null && stale.containsKey(keyOf(out))));
            }
          }
        });
    if (runs.isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s holds no output of %s. Give a job file that has run, or the folder that holds its"
              + " dated outputs.",
          place.name(), job == null ? "tagjoin's" : job);
    }
    return runs;
  }

  /** A report that names no parameters may have had any. */
  static boolean ranWith(Report report, Map<String, String> params) {
    Map<String, String> own = report.params();
    return own == null || own.entrySet().containsAll(params.entrySet());
  }

  static String keyOf(Path path) {
    return path.toUri().getPath();
  }

  private String nameOf(Path night) {
    return night.equals(place.path())
        ? night.getName()
        : keyOf(night).substring(keyOf(place.path()).length()).replaceFirst("^/", "");
  }

  /** What is published, and then a later run that stopped. */
  private List<RunFiles> runsOf(Nights.Found night) {
    List<RunFiles> runs = new ArrayList<>();
    try {
      if (night.published()) {
        runs.add(
            night
                .output()
                .published()
                .orElseThrow(() -> new IOException("its report is damaged or gone")));
      }
      night.output().stopped().ifPresent(runs::add);
    } catch (IOException | TagjoinException e) {
      listener.say("Skipped " + night.output().name() + ": " + Causes.describe(e));
    }
    return runs;
  }
}
