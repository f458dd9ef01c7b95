package tagjoin.pipeline.commit;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.report.Report;
import tagjoin.report.json.ReportFiles;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

/** One run's report, and the folder that holds it with the receipts. */
public record RunFiles(FileSystem fs, Path folder, Report report) {
  /** The parts of a published output. */
  public List<StoredFile> parts() {
    return ReportFiles.filesOf(report).stream().filter(file -> isPart(file.path())).toList();
  }

  /** Readers skip names that start with '_' or '.', and would take any other file for a part. */
  public static boolean isPart(String path) {
    return !path.startsWith("_") && !path.startsWith(".");
  }

  /**
   * The folder that the paths of the parts start from. In an Iceberg table, it may be on another
   * file system.
   */
  public Path partsFolder() {
    Report.Iceberg iceberg = report.iceberg();
    return iceberg == null ? folder : new Path(iceberg.parts());
  }

  public FileSystem partsFs() throws IOException {
    return report.iceberg() == null ? fs : Storage.of(partsFolder(), fs.getConf());
  }
}
