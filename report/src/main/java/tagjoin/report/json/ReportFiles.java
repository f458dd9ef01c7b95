package tagjoin.report.json;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.formats.output.OutputNames;
import tagjoin.report.Report;
import tagjoin.spec.Compression;
import tagjoin.spec.FileFormat;
import tagjoin.spec.PartSettings;
import tagjoin.storage.FormatVersion;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

/**
 * Reads {@code _report.json}, and converts its description of an output's files to the types that
 * storage and the part formats use.
 */
public final class ReportFiles {
  private ReportFiles() {}

  /** The report in a published folder, if it has one. */
  public static Optional<Report> readFrom(FileSystem fs, Path folder) throws IOException {
    Path file = Storage.child(folder, OutputNames.REPORT);
    return Storage.status(fs, file).filter(FileStatus::isFile).isEmpty()
        ? Optional.empty()
        : FormatVersion.read(file, Storage.readText(fs, file), Report.class)
            .filter(report -> report.provenance() != null && report.output() != null);
  }

  public static List<StoredFile> filesOf(Report report) {
    return report.files().stream()
        .map(file -> new StoredFile(file.path(), file.bytes(), file.crc32c()))
        .toList();
  }

  public static PartSettings partsOf(Report.Output output) {
    return new PartSettings(
        FileFormat.valueOf(output.format().toUpperCase(Locale.ROOT)),
        Compression.valueOf(output.compression().toUpperCase(Locale.ROOT)),
        output.delimiter(),
        output.header(),
        output.nullText(),
        null);
  }
}
