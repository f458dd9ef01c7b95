package tagjoin.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.common.json.Json;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.output.OutputNames;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.report.history.Night;
import tagjoin.report.page.Page;
import tagjoin.report.summary.Reports;
import tagjoin.report.summary.RunSummary;
import tagjoin.validate.ValidationResult;

/** Leaves what explains a run that did not publish in its work folder: its report, page and log. */
record StoppedRun(WorkFolder folder, RunSettings settings) {
  private static final Set<ErrorCode> ABOUT_THE_NIGHT =
      Set.of(ErrorCode.MISSING_INPUT, ErrorCode.UNKNOWN_COLUMN, ErrorCode.BROKEN_CHAIN);

  /**
   * Whether {@code history} should list a night that this failure stopped, even before any stage. A
   * mistake in the command or the job file says nothing about the night.
   */
  static boolean belongsInHistory(TagjoinException failure) {
    return failure.exit() == ExitCode.UNFIT_DATA || ABOUT_THE_NIGHT.contains(failure.code());
  }

  /** Returns the folder if it has something for the user to open. */
  @Nullable Path leaveReport(RunSummary summary, List<Night> earlier, boolean forHistory)
      throws IOException {
    folder.checkHeld();
    boolean refused = summary.status() == RunSummary.Status.REFUSED;
    if (refused && !forHistory) {
      if (folder.isEmpty()) {
        folder.remove();
      }
      return null;
    }
    folder.write(OutputNames.PAGE, Page.of(summary, earlier));
    ValidationResult validated = summary.validated();
    folder.write(
        OutputNames.REPORT,
        Json.writeForPeople(
            Reports.of(summary, validated == null ? List.of() : validated.files())));
    keepLog();
    return refused ? null : folder.path();
  }

  /**
   * Copies the log into the work folder. It is written to a local file first, since the work folder
   * may be on HDFS, whose client also logs.
   */
  void keepLog() throws IOException {
    java.nio.file.Path log = settings.log();
    if (log != null && Files.exists(log)) {
      folder.write(WorkFolder.LOG, new String(Files.readAllBytes(log), UTF_8));
    }
  }
}
