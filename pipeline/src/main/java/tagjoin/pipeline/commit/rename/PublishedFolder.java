package tagjoin.pipeline.commit.rename;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.formats.output.OutputNames;
import tagjoin.report.Report;
import tagjoin.report.json.ReportFiles;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

/** A folder that tagjoin published, known by its report. */
record PublishedFolder(FileSystem fs, Path path, Report report) {

  static Optional<PublishedFolder> at(FileSystem fs, Path path) throws IOException {
    return ReportFiles.readFrom(fs, path).map(report -> new PublishedFolder(fs, path, report));
  }

  Report.Provenance provenance() {
    return requireNonNull(report.provenance());
  }

  /** Returns the files in the folder that tagjoin did not put there. */
  List<String> strangers() throws IOException {
    Set<String> names = new TreeSet<>(Storage.filesUnder(fs, path).keySet());
    ReportFiles.filesOf(report).forEach(file -> names.remove(file.path()));
    names.remove(OutputNames.REPORT);
    names.remove(OutputNames.SUCCESS);
    return List.copyOf(names);
  }

  /** The files that tagjoin put there and that are now missing or of another size. */
  List<String> lost() throws IOException {
    List<String> lost = new ArrayList<>();
    if (!fs.exists(Storage.child(path, OutputNames.SUCCESS))) {
      lost.add(OutputNames.SUCCESS);
    }
    for (StoredFile file : ReportFiles.filesOf(report)) {
      if (Storage.status(fs, file.in(path))
          .filter(found -> found.getLen() == file.bytes())
          .isEmpty()) {
        lost.add(file.path());
      }
    }
    return lost;
  }
}
