package tagjoin.pipeline.commit.rename;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Causes;
import tagjoin.common.message.Message;
import tagjoin.formats.output.OutputNames;
import tagjoin.formats.receipt.Receipts;
import tagjoin.pipeline.commit.DatedNights;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.report.Report;
import tagjoin.report.history.History;
import tagjoin.report.json.ReportFiles;
import tagjoin.spec.DatedPath;
import tagjoin.spec.JobSpec;
import tagjoin.storage.Storage;

/**
 * Finds a job's nights by matching folder names against the output's path. For {@code
 * joined/2026/01/31} it lists {@code joined}, then each year and each month in it, and no other
 * folders but those for work.
 */
final class DatedOutputs {
  private final JobSpec job;
  private final FileSystem fs;
  private final DatedNights found =
      new DatedNights(new TreeMap<>(), new TreeMap<>(), new ArrayList<>());

  private record Output(@Nullable LocalDate day, RenameCommitter output, long modified, String job)
      implements DatedNights.Place {
    @Override
    public Optional<Report> read() throws IOException {
      Optional<Report> report = ReportFiles.readFrom(output.fs(), output.path());
      if (report.isEmpty()
          && (has(OutputNames.REPORT) || has(OutputNames.PAGE) || has(Receipts.OPEN))) {
        throw new IOException(
            Storage.show(Storage.child(output.path(), OutputNames.REPORT)) + " is damaged or gone");
      }
      // A path without a date may have held another job's output before.
      return report.filter(own -> day != null || own.job().equals(job));
    }

    @Override
    public boolean hasOpenRows() {
      try {
        return has(Receipts.OPEN);
      } catch (IOException closed) {
        return false;
      }
    }

    private boolean has(String name) throws IOException {
      return output.fs().exists(Storage.child(output.path(), name));
    }
  }

  private DatedOutputs(JobSpec job, FileSystem fs) {
    this.job = job;
    this.fs = fs;
  }

  static History history(JobSpec job, Path out, FileSystem fs) throws IOException {
    DatedPath dated = job.dated();
    if (dated == null) {
      return new History(
          List.of(new Output(null, new RenameCommitter(fs, out), 0, job.name())), List.of());
    }
    return nights(job, dated, fs).before(dated.day());
  }

  static DatedNights nights(JobSpec job, DatedPath dated, FileSystem fs) throws IOException {
    DatedOutputs outputs = new DatedOutputs(job, fs);
    List<String> names = dated.template().names();
    outputs.descend(
        dated.table().resolve(fs.getConf()),
        names.subList(dated.table().names().size(), names.size()),
        "",
        0);
    return outputs.found;
  }

  /**
   * Follows the remaining path segments, {@code names}, down from {@code folder}. {@code digits}
   * are the date's digits that have been matched so far, and {@code modified} is the time of the
   * folder that gave the last of them.
   */
  private void descend(Path folder, List<String> names, String digits, long modified) {
    if (names.isEmpty()) {
      DatedPath.dayOf(digits)
          .ifPresent(
              day ->
                  found
                      .places()
                      .put(
                          day,
                          new Output(day, new RenameCommitter(fs, folder), modified, job.name())));
      return;
    }
    String wanted = names.get(0);
    List<String> rest = names.subList(1, names.size());
    if (wanted.indexOf(DatedPath.DIGIT) < 0) {
      descend(Storage.child(folder, wanted), rest, digits, modified);
      if (rest.isEmpty()) {
        addWork(Storage.child(folder, wanted), digits);
      }
      return;
    }

    for (FileStatus entry : list(folder)) {
      digitsIn(entry, wanted)
          .ifPresent(
              more -> descend(entry.getPath(), rest, digits + more, entry.getModificationTime()));
      if (rest.isEmpty() && job.carries() && entry.getPath().getName().equals(WorkFolder.PARENT)) {
        for (FileStatus work : list(entry.getPath())) {
          digitsIn(work, wanted)
              .ifPresent(more -> addWork(WorkFolder.outputOf(work.getPath()), digits + more));
        }
      }
    }
  }

  private static Optional<String> digitsIn(FileStatus entry, String shape) {
    return entry.isDirectory()
        ? DatedPath.digitsIn(entry.getPath().getName(), shape)
        : Optional.empty();
  }

  private void addWork(Path out, String digits) {
    DatedPath.dayOf(digits)
        .ifPresent(day -> found.withWork().put(day, new RenameCommitter(fs, out)));
  }

  private List<FileStatus> list(Path folder) {
    try {
      return Storage.list(fs, folder);
    } catch (IOException e) {
      found
          .gaps()
          .add(
              Message.of(
                  "The nights in %s are left out of the history, since it cannot be listed: %s",
                  Storage.show(folder), Causes.asMessage(e)));
      return List.of();
    }
  }
}
