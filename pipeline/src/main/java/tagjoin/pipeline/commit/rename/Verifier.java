package tagjoin.pipeline.commit.rename;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.output.OutputNames;
import tagjoin.pipeline.commit.FileCheck;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.pipeline.commit.Verification;
import tagjoin.report.Report;
import tagjoin.storage.Storage;

/** Checks a published folder against its own report, without the inputs. */
public final class Verifier {
  private Verifier() {}

  public static Verification verify(Path out, Configuration conf) throws IOException {
    FileSystem fs = Storage.of(out, conf);
    if (!fs.exists(out)) {
      throw TagjoinException.wrongJob(
          "%s does not exist. Give a folder that tagjoin published, or the job file.",
          Storage.show(out));
    }
    PublishedFolder folder = PublishedFolder.at(fs, out).orElse(null);
    if (folder == null && fs.exists(Storage.child(out, OutputNames.REPORT))) {
      throw TagjoinException.unfitData(
          "%s/%s is damaged, or is not the report of a published output.",
          Storage.show(out), OutputNames.REPORT);
    }
    if (folder == null) {
      throw TagjoinException.wrongJob(
          "%s has no %s. Give a folder that tagjoin published, or the job file.",
          Storage.show(out), OutputNames.REPORT);
    }

    Report.Iceberg iceberg = folder.report().iceberg();
    if (iceberg != null) {
      throw TagjoinException.wrongJob(
          "%s has only the report and receipts of %s, whose rows its catalog knows. Give the job"
              + " file.",
          Storage.show(out), iceberg.name());
    }
    return checkFiles(folder).finish(List.of());
  }

  /**
   * Returns the problems that would make a reader get other rows than were published. It checks the
   * files, but does not count their rows.
   */
  static List<String> problemsIn(PublishedFolder folder) throws IOException {
    return checkFiles(folder).problems();
  }

  private static FileCheck checkFiles(PublishedFolder folder) throws IOException {
    FileCheck check =
        new FileCheck(new RunFiles(folder.fs(), folder.path(), folder.report()), true);
    if (!folder.fs().exists(Storage.child(folder.path(), OutputNames.SUCCESS))) {
      check.problems().add(0, OutputNames.SUCCESS + " is missing");
    }
    Set<String> listed =
        folder.report().files().stream().map(Report.File::path).collect(Collectors.toSet());
    for (FileStatus entry : Storage.list(folder.fs(), folder.path())) {
      String name = entry.getPath().getName();
      if (RunFiles.isPart(name) && !listed.contains(name)) {
        check.problems().add(name + " is not in the report");
      }
    }
    return check;
  }
}
