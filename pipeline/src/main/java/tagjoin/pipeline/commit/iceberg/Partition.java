package tagjoin.pipeline.commit.iceberg;

import java.io.IOException;
import java.time.LocalDate;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import tagjoin.formats.output.OutputNames;
import tagjoin.formats.receipt.Receipts;
import tagjoin.pipeline.commit.DatedNights;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.report.Report;
import tagjoin.storage.Storage;

/**
 * A partition in which a night may have been published.
 *
 * @param day null if the job has no date
 * @param job the job's name
 */
record Partition(@Nullable LocalDate day, IcebergCommitter output, String job)
    implements DatedNights.Place {
  @Override
  public Optional<Report> read() throws IOException {
    Optional<Report> report = output.published().map(RunFiles::report);
    if (report.isEmpty() && output.isInTheLedger()) {
      throw new IOException(
          Storage.show(Storage.child(output.reportFolder(), OutputNames.REPORT))
              + " is damaged or gone");
    }
    // A place without a date may have held another job's output before.
    return report.filter(own -> day != null || own.job().equals(job));
  }

  @Override
  public long modified() {
    return Uncheck.get(() -> output.ledger().get()).publishedAt(output.output());
  }

  @Override
  public boolean hasOpenRows() {
    try {
      return Storage.of(output.reportFolder(), output.conf())
          .exists(Storage.child(output.reportFolder(), Receipts.OPEN));
    } catch (IOException closed) {
      return false;
    }
  }
}
