package tagjoin.pipeline.commit;

import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import tagjoin.common.message.Phrases;
import tagjoin.data.type.Column;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.output.PartFormats;
import tagjoin.formats.part.PartFormat;
import tagjoin.formats.receipt.ReceiptFormat;
import tagjoin.formats.receipt.Receipts;
import tagjoin.report.Report;
import tagjoin.report.json.ReportFiles;
import tagjoin.spec.Side;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

/** Holds a published output's files to its own report, without the inputs. */
public final class FileCheck {
  private final RunFiles run;
  private final boolean withParts;
  private final List<String> problems = new ArrayList<>();
  private final List<String> closed = new ArrayList<>();
  private int checkedFiles;

  /**
   * Checks each file's size and checksum. Unless {@code withParts}, it checks only the receipts and
   * the page.
   */
  public FileCheck(RunFiles run, boolean withParts) throws IOException {
    this.run = run;
    this.withParts = withParts;
    for (StoredFile file : ReportFiles.filesOf(run.report())) {
      if (!RunFiles.isPart(file.path())) {
        checkPrivate(file);
      } else if (withParts) {
        check(file, run.partsFs(), run.partsFolder());
      }
    }
  }

  /** The problems so far. The caller may add to them. */
  public List<String> problems() {
    return problems;
  }

  /** If the files are sound, also counts their rows. */
  public Verification finish(List<String> notes) throws IOException {
    if (problems.isEmpty()) {
      checkCounts();
    }
    return new Verification(run.report(), problems, checkedFiles, closed, notes);
  }

  private void checkPrivate(StoredFile file) throws IOException {
    try {
      check(file, run.fs(), run.folder());
    } catch (AccessControlException | AccessDeniedException | FileNotFoundException denied) {
      closed.add(file.path());
    }
  }

  private void check(StoredFile file, FileSystem fs, Path folder) throws IOException {
    if (Storage.status(fs, file.in(folder)).isEmpty()) {
      problems.add(file.path() + " is missing");
    } else if (!file.isIntactIn(fs, folder)) {
      problems.add(file.path() + " does not have the size and checksum in the report");
    }
    checkedFiles++;
  }

  private void checkParts() throws IOException {
    Report report = run.report();
    Report.Output output = requireNonNull(report.output());
    PartFormat format =
        PartFormats.of(
            ReportFiles.partsOf(output),
            output.columns().stream().map(Column::string).toList(),
            run.fs().getConf());
    AtomicLong rows = new AtomicLong();
    for (StoredFile part : run.parts()) {
      format.read(run.partsFs(), part.in(run.partsFolder()), row -> rows.incrementAndGet());
    }
    expect("the parts", rows.get(), output.rows());
    expect("the parts", rows.get(), report.joins().get(report.joins().size() - 1).outputRows());
  }

  private void checkCounts() throws IOException {
    Report report = run.report();
    if (withParts) {
      checkParts();
    }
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
    for (StoredFile part : Receipts.partsIn(receipts, ReportFiles.filesOf(run.report()))) {
      if (closed.contains(part.path())) {
        return;
      }
      try (InputStream in = run.fs().open(part.in(run.folder()))) {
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
}
