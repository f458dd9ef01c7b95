package tagjoin.pipeline.commit.rename;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Causes;
import tagjoin.common.message.Message;
import tagjoin.formats.output.OutputNames;
import tagjoin.report.Report;
import tagjoin.report.history.History;
import tagjoin.report.json.ReportFiles;
import tagjoin.spec.DatedPath;
import tagjoin.spec.JobSpec;
import tagjoin.storage.Storage;

/**
 * Finds a job's {@link History} by matching folder names against the output's path. For {@code
 * joined/2026/01/31} it lists {@code joined}, then each year and each month in it, and no other
 * folders.
 */
final class EarlierOutputs {
  private final JobSpec job;
  private final FileSystem fs;
  private final List<Message> gaps = new ArrayList<>();
  private final NavigableMap<LocalDate, History.Entry> found = new TreeMap<>();

  private record Output(@Nullable LocalDate day, FileSystem fs, Path path, String job)
      implements History.Entry {
    @Override
    public Optional<Report> read() throws IOException {
      Optional<Report> report = ReportFiles.readFrom(fs, path);
      if (report.isEmpty()
          && (fs.exists(Storage.child(path, OutputNames.REPORT))
              || fs.exists(Storage.child(path, OutputNames.PAGE)))) {
        throw new IOException(
            Storage.show(Storage.child(path, OutputNames.REPORT)) + " is damaged or gone");
      }
      // A path without a date may have held another job's output before.
      return report.filter(own -> day != null || own.job().equals(job));
    }
  }

  private EarlierOutputs(JobSpec job, FileSystem fs) {
    this.job = job;
    this.fs = fs;
  }

  static History of(JobSpec job, Path out, Configuration conf) throws IOException {
    FileSystem fs = Storage.of(out, conf);
    DatedPath dated = job.dated();
    if (dated == null) {
      return new History(List.of(new Output(null, fs, out, job.name())), List.of());
    }
    EarlierOutputs earlier = new EarlierOutputs(job, fs);
    List<String> names = dated.template().names();
    earlier.descend(
        dated.table().resolve(conf), names.subList(dated.table().names().size(), names.size()), "");
    List<History.Entry> before =
        List.copyOf(earlier.found.headMap(dated.day(), false).descendingMap().values());
    return new History(before, earlier.gaps);
  }

  /**
   * Follows the remaining path segments, {@code names}, down from {@code folder}. {@code digits}
   * are the date's digits that have been matched so far.
   */
  private void descend(Path folder, List<String> names, String digits) {
    if (names.isEmpty()) {
      DatedPath.dayOf(digits)
          .ifPresent(day -> found.put(day, new Output(day, fs, folder, job.name())));
      return;
    }
    String wanted = names.get(0);
    List<String> rest = names.subList(1, names.size());
    if (wanted.indexOf(DatedPath.DIGIT) < 0) {
      descend(Storage.child(folder, wanted), rest, digits);
      return;
    }
    Pattern pattern =
        Pattern.compile(
            Arrays.stream(wanted.split(String.valueOf(DatedPath.DIGIT), -1))
                .map(Pattern::quote)
                .collect(joining("(\\d)")));
    for (FileStatus entry : list(folder)) {
      Matcher name = pattern.matcher(entry.getPath().getName());
      if (entry.isDirectory() && name.matches()) {
        String more =
            IntStream.rangeClosed(1, name.groupCount()).mapToObj(name::group).collect(joining());
        descend(entry.getPath(), rest, digits + more);
      }
    }
  }

  private List<FileStatus> list(Path folder) {
    try {
      return Storage.list(fs, folder);
    } catch (IOException e) {
      gaps.add(
          Message.of(
              "The nights in %s are left out of the history, since it cannot be listed: %s",
              Storage.show(folder), Causes.asMessage(e)));
      return List.of();
    }
  }
}
