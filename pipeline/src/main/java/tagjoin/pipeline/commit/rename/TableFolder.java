package tagjoin.pipeline.commit.rename;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import tagjoin.formats.output.OutputNames;
import tagjoin.pipeline.commit.Nights;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.storage.Storage;

/** Searches a folder for outputs, and for the work folders of runs that stopped. */
final class TableFolder {
  private final FileSystem fs;
  private final Map<Path, Nights.Found> nights = new TreeMap<>();
  private final List<Path> closed = new ArrayList<>();

  private TableFolder(FileSystem fs) {
    this.fs = fs;
  }

  static Nights search(FileSystem fs, Path folder) throws IOException {
    TableFolder table = new TableFolder(fs);
    table.addIfStopped(folder);
    table.search(folder, 0);
    return new Nights(List.copyOf(table.nights.values()), table.closed);
  }

  private void search(Path folder, int depth) throws IOException {
    List<FileStatus> entries = list(folder);
    // A folder with only the page counts too, so that an output that has lost its report is
    // reported and not skipped.
    if (entries.stream()
        .map(entry -> entry.getPath().getName())
        .anyMatch(List.of(OutputNames.REPORT, OutputNames.PAGE)::contains)) {
      nights.put(folder, new Nights.Found(new RenameCommitter(fs, folder), true));
      return;
    }
    for (FileStatus entry : entries) {
      String name = entry.getPath().getName();
      if (name.equals(WorkFolder.PARENT)) {
        for (FileStatus work : list(entry.getPath())) {
          addIfStopped(WorkFolder.outputOf(work.getPath()));
        }
      } else if (entry.isDirectory() && WorkFolder.mayHoldOutputs(name, depth)) {
        search(entry.getPath(), depth + 1);
      }
    }
  }

  private List<FileStatus> list(Path folder) throws IOException {
    try {
      return Storage.list(fs, folder);
    } catch (AccessDeniedException | AccessControlException someoneElses) {
      closed.add(folder);
      return List.of();
    }
  }

  private void addIfStopped(Path out) throws IOException {
    RenameCommitter output = new RenameCommitter(fs, out);
    if (output.isMovedAside()) {
      nights.put(out, new Nights.Found(output, true));
    } else if (output.stopped().isPresent()) {
      nights.putIfAbsent(out, new Nights.Found(output, false));
    }
  }
}
