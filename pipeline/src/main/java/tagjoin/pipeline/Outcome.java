package tagjoin.pipeline;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.TagjoinException;
import tagjoin.report.Report;
import tagjoin.report.summary.Reports;
import tagjoin.report.summary.RunSummary;
import tagjoin.storage.Storage;

/**
 * How a run or a single stage ended, as {@link Pipeline} returns it.
 *
 * @param summary null if the output was up to date, so that nothing ran
 * @param folder that of the report if the output is published; otherwise the work folder, or null
 *     if none was kept
 * @param failure why nothing was published; null if the run went well
 * @param otherNights under {@code --and-later}, the other nights that were published or up to date
 */
public record Outcome(
    Report report,
    @Nullable RunSummary summary,
    @Nullable Path folder,
    @Nullable TagjoinException failure,
    List<Outcome> otherNights) {
  public Outcome(
      Report report,
      @Nullable RunSummary summary,
      @Nullable Path folder,
      @Nullable TagjoinException failure) {
    this(report, summary, folder, failure, List.of());
  }

  Outcome with(List<Outcome> others) {
    return new Outcome(report, summary, folder, failure, List.copyOf(others));
  }

  /** A run that failed before it had a work folder. */
  public static Outcome of(String job, TagjoinException failure) {
    RunSummary summary = RunSummary.of(job, null, Instant.now(), failure);
    return new Outcome(Reports.of(summary), summary, null, failure);
  }

  /** What messages call the {@link #folder}, or the partition whose report is in it. */
  public String name() {
    Report.Iceberg iceberg = report.iceberg();
    return iceberg != null ? iceberg.name() : Storage.show(requireNonNull(folder));
  }

  public ExitCode exit() {
    return failure == null ? ExitCode.DONE : failure.exit();
  }
}
