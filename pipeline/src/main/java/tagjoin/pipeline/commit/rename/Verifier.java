package tagjoin.pipeline.commit.rename;

import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.output.OutputNames;
import tagjoin.formats.output.PartFormats;
import tagjoin.formats.part.PartFormat;
import tagjoin.formats.receipt.ReceiptFormat;
import tagjoin.formats.receipt.Receipts;
import tagjoin.pipeline.commit.Verification;
import tagjoin.report.Report;
import tagjoin.report.json.ReportFiles;
import tagjoin.spec.Side;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

/** Checks a published folder against its own report, without the inputs. */
public final class Verifier {
  private final PublishedFolder folder;
  private final List<String> problems = new ArrayList<>();
  private final List<String> closed = new ArrayList<>();

  /** Checks the folder's files, but does not yet count their rows. */
  private Verifier(PublishedFolder folder) throws IOException {
    this.folder = folder;
    checkFiles();
    checkForStrangers();
  }

  public static Verification verify(Path out, Configuration conf) throws IOException {
    FileSystem fs = Storage.of(out, conf);
    if (!fs.exists(out)) {
      throw TagjoinException.wrongJob(
          "%s does not exist. Give a folder that tagjoin published.", Storage.show(out));
    }
    PublishedFolder folder = PublishedFolder.at(fs, out).orElse(null);
    if (folder == null && fs.exists(Storage.child(out, OutputNames.REPORT))) {
      throw TagjoinException.unfitData(
          "%s/%s is damaged, or is not the report of a published output.",
          Storage.show(out), OutputNames.REPORT);
    }
    if (folder == null) {
      throw TagjoinException.wrongJob(
          "%s has no %s. Give a folder that tagjoin published.",
          Storage.show(out), OutputNames.REPORT);
    }
    Verifier verifier = new Verifier(folder);
    if (verifier.problems.isEmpty()) {
      verifier.checkCounts(conf);
    }
    return new Verification(folder.report(), verifier.problems, verifier.closed);
  }

  /**
   * Returns the problems that would make a reader get other rows than were published. It checks the
   * files, but does not count their rows.
   */
  static List<String> problemsIn(PublishedFolder folder) throws IOException {
    return new Verifier(folder).problems;
  }

  private void checkFiles() throws IOException {
    if (!folder.fs().exists(Storage.child(folder.path(), OutputNames.SUCCESS))) {
      problems.add(OutputNames.SUCCESS + " is missing");
    }
    for (StoredFile file : ReportFiles.filesOf(folder.report())) {
      try {
        if (Storage.status(folder.fs(), file.in(folder.path())).isEmpty()) {
          problems.add(file.path() + " is missing");
        } else if (!file.isIntactIn(folder.fs(), folder.path())) {
          problems.add(file.path() + " does not have the size and checksum in the report");
        }
      } catch (AccessControlException | AccessDeniedException | FileNotFoundException denied) {
        if (isPart(file.path())) {
          throw denied;
        }
        closed.add(file.path());
      }
    }
  }

  /** Readers skip names that start with '_' or '.', and would take any other file for a part. */
  private void checkForStrangers() throws IOException {
    Set<String> listed =
        folder.report().files().stream().map(Report.File::path).collect(Collectors.toSet());
    for (FileStatus entry : Storage.list(folder.fs(), folder.path())) {
      String name = entry.getPath().getName();
      if (isPart(name) && !listed.contains(name)) {
        problems.add(name + " is not in the report");
      }
    }
  }

  private void checkCounts(Configuration conf) throws IOException {
    Report report = folder.report();
    Report.Output output = requireNonNull(report.output());
    PartFormat format =
        PartFormats.of(
            ReportFiles.partsOf(output),
            output.columns().stream().map(Column::string).toList(),
            conf);
    AtomicLong rows = new AtomicLong();
    for (StoredFile part : ReportFiles.filesOf(report)) {
      if (isPart(part.path())) {
        format.read(folder.fs(), part.in(folder.path()), row -> rows.incrementAndGet());
      }
    }
    expect("the parts", rows.get(), output.rows());
    expect("the parts", rows.get(), report.joins().get(report.joins().size() - 1).outputRows());
    for (Report.Join join : report.joins()) {
      checkRowsIn(Receipts.unmatched(join.table(), Side.LEFT), join.left().unmatched());
      checkRowsIn(Receipts.unmatched(join.table(), Side.RIGHT), join.right().unmatched());
      if (join.carry() != null) {
        checkRowsIn(Receipts.open(Side.LEFT), join.carry().ofLeft().open());
        checkRowsIn(Receipts.open(Side.RIGHT), join.carry().ofRight().open());
      }
      Report.Compared compared = join.compare();
      if (compared != null) {
        checkRowsIn(Receipts.different(join.table()), compared.cells());
      }
    }
    for (Map.Entry<String, Report.Table> table : report.tables().entrySet()) {
      checkRowsIn(Receipts.rejected(table.getKey()), table.getValue().rejected());
      checkRowsIn(Receipts.dropped(table.getKey()), report.droppedRows(table.getKey()));
    }
  }

  private void checkRowsIn(String receipts, long reported) throws IOException {
    long rows = 0;
    for (StoredFile part : Receipts.partsIn(receipts, ReportFiles.filesOf(folder.report()))) {
      if (closed.contains(part.path())) {
        return;
      }
      try (InputStream in = folder.fs().open(part.in(folder.path()))) {
        CsvReader records = ReceiptFormat.reader(in);
        records.next();
        while (records.next()) {
          rows++;
        }
      }
    }
    expect(receipts, rows, reported);
  }

  private void expect(String where, long found, long reported) {
    String problem =
        "%s in %s, where the report says %s"
            .formatted(Phrases.count(found, "row"), where, Phrases.number(reported));
    if (found != reported && !problems.contains(problem)) {
      problems.add(problem);
    }
  }

  private static boolean isPart(String path) {
    return !path.startsWith("_") && !path.startsWith(".");
  }
}
