package tagjoin.formats.output;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.formats.codec.Codecs;
import tagjoin.formats.receipt.Receipts;
import tagjoin.spec.FileFormat;
import tagjoin.storage.Storage;

/**
 * The names of the files that an output folder has beside its parts, and tests that recognize such
 * a folder.
 */
public final class OutputNames {
  public static final String REPORT = "_report.json";
  public static final String PAGE = "_report.html";
  public static final String JOB = "_job.yaml";
  public static final String SUCCESS = "_SUCCESS";

  /** The names that the first part may have. */
  public static final List<String> FIRST_PARTS =
      FileFormat.Use.OUTPUT.formats().stream()
          .flatMap(
              format ->
                  format.parts().compressions().stream()
                      .map(
                          compression ->
                              "part-00000."
                                  + format
                                  + (format.isDelimited() ? Codecs.extension(compression) : "")))
          .distinct()
          .toList();

  private OutputNames() {}

  /** Whether a folder whose entries have these names is an output that has lost its parts. */
  public static boolean isOutputWithoutParts(List<String> names) {
    return names.containsAll(List.of(REPORT, PAGE, SUCCESS))
        && names.stream().noneMatch(name -> name.startsWith("part-"));
  }

  /** Whether a name, or a pattern for names, is that of parts, receipts or a folder of receipts. */
  public static boolean isOfPartsOrReceipts(String name) {
    return name.startsWith("part-")
        || name.startsWith("_part-")
        || name.startsWith("part*")
        || Receipts.FOLDERS.contains(name);
  }

  public static boolean isPublished(FileSystem fs, Path folder) throws IOException {
    return fs.exists(Storage.child(folder, SUCCESS)) && fs.exists(Storage.child(folder, REPORT));
  }

  /** Whether it is a report or a folder of receipts, in a folder that tagjoin has published. */
  public static boolean isBesideParts(FileSystem fs, FileStatus entry) throws IOException {
    Set<String> own = entry.isDirectory() ? Receipts.FOLDERS : Set.of(REPORT, PAGE, JOB);
    return own.contains(entry.getPath().getName()) && isPublished(fs, entry.getPath().getParent());
  }

  /** Whether a file at this path would lie in an output, or among its receipts. */
  public static boolean liesInAnOutput(FileSystem fs, Path file) throws IOException {
    Path folder = Storage.real(file).getParent();
    for (int depth = 0; folder != null && depth <= Receipts.DEEPEST; depth++) {
      if (isPublished(fs, folder)) {
        return true;
      }
      folder = folder.getParent();
    }
    return false;
  }
}
