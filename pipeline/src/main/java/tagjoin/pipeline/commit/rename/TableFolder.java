package tagjoin.pipeline.commit.rename;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import tagjoin.formats.output.OutputNames;
import tagjoin.pipeline.receipts.LastRun;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.storage.Storage;

/**
 * The outputs in and below a folder, by their paths.
 *
 * @param stopped those for which a run has left a report in a work folder
 * @param closed the folders that this user may not list
 */
public record TableFolder(
    FileSystem fs, SortedSet<Path> published, SortedSet<Path> stopped, List<Path> closed) {

  public static TableFolder of(Path folder, Configuration conf) throws IOException {
    TableFolder table =
        new TableFolder(
            Storage.of(folder, conf), new TreeSet<>(), new TreeSet<>(), new ArrayList<>());
    if (!folder.isRoot()) {
      table.addStopped(WorkFolder.of(folder));
    }
    table.search(folder, 0);
    return table;
  }

  private void search(Path folder, int depth) throws IOException {
    List<FileStatus> entries = list(folder);
    // An output that has lost its report is still one, and must not be passed over in silence.
    if (entries.stream()
        .map(entry -> entry.getPath().getName())
        .anyMatch(List.of(OutputNames.REPORT, OutputNames.PAGE)::contains)) {
      published.add(folder);
      return;
    }
    for (FileStatus entry : entries) {
      String name = entry.getPath().getName();
      if (name.equals(WorkFolder.PARENT)) {
        for (FileStatus work : list(entry.getPath())) {
          addStopped(work.getPath());
        }
      } else if (entry.isDirectory() && WorkFolder.mayHoldOutputs(name, depth)) {
        search(entry.getPath(), depth + 1);
      }
    }
  }

  private void addStopped(Path work) throws IOException {
    if (LastRun.stoppedSince(fs, WorkFolder.outputOf(work)).isPresent()) {
      stopped.add(WorkFolder.outputOf(work));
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
}
