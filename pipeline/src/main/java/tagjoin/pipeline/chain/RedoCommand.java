package tagjoin.pipeline.chain;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Phrases;
import tagjoin.spec.DatedPath;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;

/** Words the command that publishes a night again, and then the nights after it. */
public final class RedoCommand {
  private RedoCommand() {}

  public static String forTonight(JobSpec job) {
    return of(job, job.chained().day(), job.params());
  }

  /** For a published night, which must get the parameters that it had. */
  static String forPublished(JobSpec job, Chain.Night night) {
    Map<String, String> params = new TreeMap<>(job.params());
    Map<String, String> own = Objects.requireNonNullElse(night.report().params(), Map.of());
    params.replaceAll(own::getOrDefault);
    return of(job, night.day(), params);
  }

  /**
   * For a night without a report. A parameter that is a date, or that differs among {@code others},
   * may have had any value. It is left empty, so that the command fails until someone fills it in.
   */
  static String forUnknown(JobSpec job, LocalDate night, List<Chain.Night> others) {
    Map<String, String> params = new TreeMap<>(job.params());
    params.remove(job.chained().param());
    List<String> unknown = new ArrayList<>();
    params.forEach(
        (name, value) -> {
          if (DatedPath.read(value).isPresent()
              || others.stream()
                  .map(other -> other.report().params())
                  .anyMatch(own -> own != null && !value.equals(own.getOrDefault(name, value)))) {
            unknown.add(name);
          }
        });
    unknown.forEach(name -> params.put(name, ""));
    return of(job, night, params)
        + (unknown.isEmpty() ? "" : ", with that night's own value for " + Phrases.some(unknown));
  }

  private static String of(JobSpec job, LocalDate night, Map<String, String> params) {
    DatedPath dated = job.chained();
    FileLine place = job.output().place();
    Map<String, String> all = new TreeMap<>(params);
    all.put(dated.param(), dated.valueOn(night));
    StringJoiner words = new StringJoiner(" ");
    // A job that a command line or a program built has no file, and no line numbers.
    words.add(
        place.line() == 0
            ? "the same command, with"
            : "tagjoin run " + Phrases.forShell(place.file()));
    all.forEach((name, value) -> words.add("-p " + Phrases.asOneWord(name + "=" + value)));
    if (dated.fromOut()) {
      words.add("--out " + Phrases.forShell(dated.pathOn(night)));
    }
    Location work = job.output().work();
    if (work != null) {
      words.add("--work " + Phrases.forShell(work.written()));
    }
    return words.add("--and-later").toString();
  }
}
